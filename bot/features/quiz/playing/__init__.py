"""A member at the quiz: opening it, answering it, and its last screen."""
