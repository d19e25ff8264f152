"""The commands, explained from their own declarations."""
