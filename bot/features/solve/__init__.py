"""Routes, maps and tours on request."""
