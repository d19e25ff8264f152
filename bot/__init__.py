"""Knightbot: knight puzzles on Discord and in a terminal. docs/architecture.md explains its words and its layers."""
