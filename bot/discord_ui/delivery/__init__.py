"""Keeping a table's messages up to date, though any request to Discord may fail."""
