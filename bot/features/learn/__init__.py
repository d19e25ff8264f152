"""A first lesson, by taps."""
