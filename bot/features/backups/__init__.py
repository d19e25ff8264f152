"""Copies of the database that the bot makes by itself."""
