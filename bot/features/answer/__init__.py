"""`!answer`, which serves every feature that asks a question."""
