"""Connections and transactions, for SQLite and PostgreSQL."""
