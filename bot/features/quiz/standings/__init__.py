"""Points, streaks and tables."""
