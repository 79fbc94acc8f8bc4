"""Who may play, their past, and their own data."""
