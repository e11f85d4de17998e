"""Writes README.md and its picture from nbs/index.ipynb, with no need for Quarto."""

import base64
import json
import re
from pathlib import Path

ROOT = Path(__file__).parent.parent
PICTURE = "README.png"


def readme_files() -> dict[str, bytes]:
    """The content of each file that the notebook gives."""
    files, parts = {}, ["<!-- Made from nbs/index.ipynb by `make export`. Edit that notebook. -->"]
    for cell in json.loads((ROOT / "nbs/index.ipynb").read_text(encoding="utf-8"))["cells"]:
        source = "".join(cell["source"])
        if cell["cell_type"] == "markdown":
            parts.append(re.sub(r"\]\((?!https?:|#)", "](nbs/", source))
        elif not source.startswith("#|"):
            parts.append(f"```python\n{source}\n```")
        for output in cell.get("outputs", []):
            if picture := output.get("data", {}).get("image/png"):
                files[PICTURE] = base64.b64decode("".join(picture))
                parts.append(f"![{re.search('fig-alt: (.*)', source)[1]}]({PICTURE})")
    return files | {"README.md": "\n\n".join(parts).encode() + b"\n"}


if __name__ == "__main__":
    for name, content in readme_files().items():
        (ROOT / name).write_bytes(content)
