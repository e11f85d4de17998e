"""Simulated studies and reads, each with the truth that made it."""

__all__: list[str] = []
