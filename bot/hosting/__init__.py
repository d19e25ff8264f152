"""The commands with which a host looks after the bot: `doctor`, `status` and `restore`."""
