"""The least that a discord.py bot can do: it answers "pong". Arguments: the stand-in's two addresses."""

import os
import sys
from pathlib import Path

import discord
from discord.ext import commands

if __name__ == "__main__":
    sys.path.insert(0, str(Path(__file__).parents[1]))
    from tests.support.launch import aim_at_loopback

    aim_at_loopback(*sys.argv[1:3])
    bot = commands.Bot(
        "!", intents=discord.Intents(guilds=True, messages=True, message_content=True), max_messages=None
    )

    @bot.command()
    async def knight(ctx: commands.Context[commands.Bot], *, text: str) -> None:
        await ctx.send("pong")

    @bot.event
    async def on_ready() -> None:
        print("Ready in all servers", flush=True)

    bot.run(os.environ["DISCORD_TOKEN"], log_handler=None)
