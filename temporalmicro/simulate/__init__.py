"""Simulated studies and reads, each with the truth that made it."""

from .dynamics import guilds, patterns
from .reads import mock_reads
from .seasonal import seasons

__all__ = ["guilds", "mock_reads", "patterns", "seasons"]
