"""The commands with which a host checks on the bot: `doctor` and `status`."""
