"""Drawing a diagram, as text or as a picture."""
