"""Simulated studies and reads, each with the truth that made it."""

from .dynamics import guilds, patterns

__all__ = ["guilds", "patterns"]
