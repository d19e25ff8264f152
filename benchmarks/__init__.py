"""Knightbot measured beside its peers. Run with `make bench`."""
