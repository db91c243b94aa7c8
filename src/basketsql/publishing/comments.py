"""Gives each published column its meaning as a comment, and keeps what a user has written there."""

from collections.abc import Iterable, Mapping

from basketsql.declarations import RUNS, ResultTable
from basketsql.errors import InputError

# By this ending, a comment is known to be ours, however an earlier release worded it.
_MARK = " (basketsql)"


def for_columns(kind: ResultTable, names: Iterable[str], written: Mapping[str, str]) -> dict[str, str]:
    """None that is `written` is ever changed, since a user may have edited ours."""
    meanings = {each.name: each.meaning.replace("`", "") for each in kind.fields}
    other = "A part of the row's key, or its segment." if kind.keys else "The segment: a column of by."
    ours = {name: meanings.get(name, other) + _MARK for name in names}
    spelled = {name.lower(): name for name in ours}
    kept = {spelled.get(name.lower(), name): text for name, text in written.items()}
    return ours | {
        name: text for name, text in kept.items() if name in ours or kind.is_appended or kind is RUNS
    }


def refuse_to_lose(table: str, names: Iterable[str], written: Mapping[str, str]) -> None:
    staying = {name.lower() for name in names}
    for name, text in written.items():
        if name.lower() not in staying and not text.endswith(_MARK):
            raise InputError(
                f"into: with these options the column {name} of {table} is dropped, and a comment "
                f"depends on it; remove that, or choose another name"
            )
