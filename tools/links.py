"""Fails if a page of the built site links to a page, an anchor or a file that is not there."""

import sys
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote, urlsplit


class Page(HTMLParser):
    def __init__(self, path: Path) -> None:
        super().__init__()
        self.anchors, self.links = {""}, set()
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.anchors |= {value for name, value in attrs if name == "id"}
        self.links |= {value for name, value in attrs if name in ("href", "src") and value}


def broken_links(site: Path) -> list[str]:
    pages = {path.resolve(): Page(path) for path in site.rglob("*.html")}
    broken = [] if pages else [f"{site} has no pages"]
    for path, page in pages.items():
        for link in map(urlsplit, sorted(page.links)):
            if link.scheme or link.netloc:
                continue
            base = site if link.path.startswith("/") else path.parent
            target = (base / unquote(link.path).lstrip("/")).resolve() if link.path else path
            if not target.exists() or target in pages and unquote(link.fragment) not in pages[target].anchors:
                broken.append(f"{path.relative_to(site.resolve())}: {link.geturl()}")
    return broken


if __name__ == "__main__":
    sys.exit("\n".join(broken_links(Path(sys.argv[1]))) or 0)
