"""Simulated studies and reads, each with the truth that made it."""

from .dynamics import guilds, patterns
from .seasonal import seasons

__all__ = ["guilds", "patterns", "seasons"]
