"""Times temporalmicro beside its peers: `python -m benchmarks --help`."""
