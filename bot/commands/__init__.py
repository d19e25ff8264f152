"""What each command does, apart from where it was typed."""
