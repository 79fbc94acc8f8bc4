"""What each message says. A screen is plain data, made from views and words."""
