"""Sets of questions that a coach gives a class."""
