"""Untimed questions and the coaching walks."""
