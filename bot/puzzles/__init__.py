"""The kinds of question, their levels, and how one is put to a player."""
