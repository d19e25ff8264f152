"""Judging a route or a tour that someone else made."""
