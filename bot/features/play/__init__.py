"""A tour made move by move."""
