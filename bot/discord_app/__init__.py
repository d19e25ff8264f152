"""The Discord side, and the only package that imports discord.py."""
