"""Queries that only read: history, exports, records and the audit."""
