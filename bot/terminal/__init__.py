"""The terminal: a chat, and one-off answers."""
