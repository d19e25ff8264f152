"""A member's record, gathered from every feature."""
