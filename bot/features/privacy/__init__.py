"""Deleting what is no longer wanted."""
