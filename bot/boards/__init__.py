"""The chess of the bot: what stands on a board, what it attacks, and what to draw."""
