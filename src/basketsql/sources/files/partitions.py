"""The columns that folders stand for, where they have names such as year=2024."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote

from basketsql.workspace import Sql

_NULLS = ("", "NULL", "__HIVE_DEFAULT_PARTITION__")
# No leading zeros, since 007 is a code.
_TYPES = {"BIGINT": r"0|-?[1-9][0-9]{0,17}", "DATE": r"\d{4}-(0[1-9]|1[0-2])-([0-2]\d|3[01])"}


@dataclass(frozen=True)
class Partition:
    # As the folders spell it, with escapes.
    key: str
    values: Mapping[Path, str | None]
    nulls = _NULLS

    @property
    def name(self) -> str:
        return unquote(self.key)

    @property
    def pattern(self) -> str:
        """Finds the value in a file's path."""
        return rf"(?i).*[/\\]{re.escape(self.key)}=([^/\\]*)[/\\]"

    @property
    def type(self) -> Sql:
        present = set(filter(None, self.values.values()))
        fits = (type for type, form in _TYPES.items() if all(re.fullmatch(form, each) for each in present))
        return Sql(next(fits, "VARCHAR") if present else "VARCHAR")


def of(originals: Mapping[Path, Path]) -> Sequence[Partition]:
    """The keys in files' paths. Each file is given with where it came from, as it may have been unzipped."""
    keys: dict[str, str] = {}
    values: dict[str, dict[Path, str | None]] = {}
    for path, original in originals.items():
        for key, is_pair, value in (folder.partition("=") for folder in original.parent.parts):
            if key and is_pair:
                found = values.setdefault(keys.setdefault(key.casefold(), key), {})
                found[path] = None if value in _NULLS else unquote(value)
    return [Partition(key, {path: found.get(path) for path in originals}) for key, found in values.items()]
