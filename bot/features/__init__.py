"""A folder a feature. Each declares itself in its `commands.py`, and imports no other."""
