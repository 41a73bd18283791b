"""A Discord message as wikitext that looks the same. Discord's Markdown is not CommonMark."""

from wikicompile.proposal.layout.discord.conversion import from_discord
from wikicompile.proposal.layout.discord.message import Message

__all__ = ["Message", "from_discord"]
