"""Puts the page together as one file."""

import json
from importlib.resources import files
from pathlib import Path
from string import Template
from typing import Any

from basketsql.errors import InputError

_GENERATOR = '<meta name="generator" content="basketsql">'


def is_report(path: Path) -> bool:
    with path.open("rb") as page:
        return _GENERATOR.encode() in page.read(1000)


def embedded(value: Any) -> str:
    """JSON that cannot end the script element that it stands in."""
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")


def charting_script() -> str:
    try:
        return (files("plotly") / "package_data" / "plotly.min.js").read_text(encoding="utf-8")
    except ModuleNotFoundError:
        raise InputError("report needs its extra: install basketsql[report], or plotly") from None


def document(contents: dict[str, Any], charting: str) -> str:
    page, style, script = (
        (files(__package__) / f"report.{kind}").read_text(encoding="utf-8") for kind in ("html", "css", "js")
    )
    return Template(page).substitute(
        generator=_GENERATOR, style=style, script=script, charting=charting, contents=embedded(contents)
    )
