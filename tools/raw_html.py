"""An nbdev processor for the site, named in pyproject.toml.

Quarto loads RequireJS and jQuery from a CDN into any page that has an HTML output. Ours need neither.
"""

import re


def raw_html(cell):
    """Pass a cell's HTML outputs on as raw blocks of Markdown."""
    for output in cell.get("outputs", []):
        if html := "".join(output.get("data", {}).pop("text/html", "")):
            fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", html))])
            output["data"]["text/markdown"] = f"{fence}{{=html}}\n{html}\n{fence}\n".splitlines(keepends=True)
