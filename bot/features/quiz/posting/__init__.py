"""When a quiz opens, and getting its post and its reveal into the channel."""
