"""A club's own settings."""
