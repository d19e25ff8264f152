"""Live rounds: in a channel, between two, or alone against the clock."""
