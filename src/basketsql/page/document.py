"""Puts the page together as one file."""

import gzip
import json
from base64 import b64encode
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from html import escape
from importlib.resources import files
from pathlib import Path
from string import Template

from basketsql.declarations import Command
from basketsql.errors import InputError

_GENERATOR = '<meta name="generator" content="basketsql">'


@dataclass(frozen=True, repr=False)
class Page:
    """A report. A notebook shows it, and `html` is the whole file."""

    html: str

    def _repr_html_(self) -> str:
        # Without a base of its own, a link inside the frame would open the notebook's address there.
        inner = self.html.replace(_GENERATOR, f'{_GENERATOR}<base href="about:srcdoc">', 1)
        return (
            f'<iframe title="basketsql report" sandbox="allow-scripts allow-downloads" '
            f'style="width: 100%; height: 720px; border: 0" srcdoc="{escape(inner)}"></iframe>'
        )


def is_report(path: Path) -> bool:
    with path.open("rb") as page:
        return _GENERATOR.encode() in page.read(1000)


def packed(text: str) -> str:
    """As script/unpacking.js reads it. No text in it can end the element that it stands in."""
    return b64encode(gzip.compress(text.encode(), 6, mtime=0)).decode()


@cache
def _packed_file(path: Path) -> str:
    return packed(path.read_text(encoding="utf-8"))


def chart_library() -> str:
    try:
        return _packed_file(Path(str(files("plotly"))) / "package_data" / "plotly.min.js")
    except ModuleNotFoundError:
        raise InputError("report needs its extra: install basketsql[report], or plotly") from None


def document(contents: str, charting: str, commands: Iterable[Command]) -> Page:
    folder = Path(__file__).parent
    scripts = {path: path.relative_to(folder) for path in folder.glob("script/*.js")}
    for command in commands:
        scripts |= {
            path: path.relative_to(folder.parent)
            for path in folder.parent.glob(f"commands/{command.name}/**/*.js")
        }
    # An import map lets the modules stay modules, with no bundler.
    modules = {
        name.with_suffix("").as_posix(): "data:text/javascript;base64,"
        + b64encode(path.read_bytes()).decode()
        for path, name in sorted(scripts.items())
    }
    page, style = ((folder / f"report.{kind}").read_text(encoding="utf-8") for kind in ("html", "css"))
    filled = Template(page).substitute(
        generator=_GENERATOR,
        style=style,
        modules=json.dumps({"imports": modules}),
        charting=charting,
        contents=contents,
    )
    return Page(filled)
