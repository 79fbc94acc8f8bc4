"""Migrations, backups, copies and checks of the database as a whole."""
