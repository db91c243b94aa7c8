"""What a page, which people pass on, may say of how its run was made: no SQL, paths, keys or customers."""

import re
from collections.abc import Mapping
from pathlib import PurePath
from typing import Any

from basketsql.declarations import Declaration, name_of, several
from basketsql.sources.files import formats

# An option is shown by the kind of value that it takes, so a new kind stays private until it is listed.
_PLAIN = {"", "N", "SHARE", "NUMBER", "GAP", "DATE", "LABEL", "ITEM", "ITEM=SHARE", "CLASS=SHARE"}
_PRIVATE = "given, and not shown here"


def _name(text: str) -> str:
    """A bare name of a column or table. Anything more is SQL."""
    is_name = re.fullmatch(r"[^\W\d][\w$]*(\.[^\W\d][\w$]*)*", text)
    return text if is_name else _PRIVATE


def _source(text: str) -> str:
    file = PurePath(text).name
    return (
        file
        if formats.format_of(file) and re.fullmatch(r"[\w.*-]+", file) and " " not in text
        else _name(text)
    )


def _shown(name: str, value: Any, declared: Declaration | None, *, hides_items: bool) -> str | None:
    if name == "source" or (name == "item_support" and isinstance(value, str)):
        return _source(value)
    if declared is None:
        return None
    if hides_items and declared.metavar.startswith(("ITEM", "CLASS")):
        return _PRIVATE
    if isinstance(value, dict):
        value = [f"{key}={each}" for key, each in value.items()]
    texts = list(map(str, value if isinstance(value, list) else [value]))
    if declared.metavar in _PLAIN or "|" in declared.metavar or name == "measures":
        return ", ".join(texts)
    return {"COLUMN": ", ".join(map(_name, texts)), "SQL": _PRIVATE}.get(declared.metavar)


def shareable(
    options: dict[str, Any], declared: Mapping[str, Declaration], *, hides_items: bool
) -> dict[str, str]:
    return {
        name: shown
        for name, value in options.items()
        if (shown := _shown(name, value, declared.get(name), hides_items=hides_items))
    }


def column_names(options: Mapping[str, Any]) -> dict[str, list[str | None]]:
    """What sentences call the run's columns. An expression with no name of its own gets None."""
    names = {
        option: [name_of(text) for text in several(options.get(option, ()))]
        for option in ("item", "basket", "time", "target", "taxonomy", "allow_for")
    }
    return {option: [name if _name(name) == name else None for name in own] for option, own in names.items()}
