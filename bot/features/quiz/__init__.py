"""The daily quiz: playing it, scoring it and posting it."""
