"""What every feature is built from: commands, their context, and replies."""
