"""The database. Most functions here take a transaction, and are plain calls inside it."""
