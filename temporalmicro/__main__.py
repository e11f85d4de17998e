"""`python -m temporalmicro`, for where the command is not on the PATH."""

from .cli import main

if __name__ == "__main__":
    raise SystemExit(main())
