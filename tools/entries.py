"""How the site shows a function or a class, named in pyproject.toml. nbdev's own way garbles NumPy-style sections."""

import inspect
import re
from itertools import groupby

_SECTION = re.compile(r"^(\w[\w ]*)\n-{3,}\n", re.MULTILINE)


def _definitions(section: str) -> str:
    """A section's unindented lines become terms, and the indented ones their definitions."""
    runs = [(indented, list(lines)) for indented, lines in groupby(section.splitlines(), lambda line: line[:1] == " ")]
    parts = []
    for (indented, lines), following in zip(runs, [*runs[1:], None]):
        text = " ".join(map(str.strip, lines)).strip()
        parts.append(f": {text}\n" if indented else f"`{text}`" if following and "`" not in text else text)
    return "\n".join(parts)


def _signature(symbol: object) -> str:
    try:
        parameters = inspect.signature(symbol).parameters.values()
    except ValueError:  # an exception class has none
        return ""
    return str(inspect.Signature([one.replace(annotation=one.empty) for one in parameters]))


class Entry:
    def __init__(self, symbol: object, name: str | None = None, title_level: int = 3) -> None:
        self.symbol, self.name, self.level = symbol, name or symbol.__name__, title_level

    def _repr_markdown_(self) -> str:
        summary, *sections = _SECTION.split(inspect.getdoc(self.symbol) or "")
        parts = [f"{'#' * self.level} {self.name}", f"```python\n{self.name}{_signature(self.symbol)}\n```", summary]
        parts += [f"**{title}**\n\n{_definitions(body)}" for title, body in zip(sections[::2], sections[1::2])]
        return "\n\n".join(parts)
