"""Finds the items that options name."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import groupby

from basketsql.errors import InputError, nearest
from basketsql.sources import Layout
from basketsql.workspace import Table, Workspace

_MUST_MATCH = ("antecedent", "consequent", "containing")
_ALL_MUST_MATCH = ("holding", "lacking")


@dataclass(frozen=True)
class Name:
    # The option that gives it.
    role: str
    text: str
    support: Fraction = Fraction(0)


def names_in(**options: Mapping[str, Fraction] | tuple[str, ...] | None) -> list[Name]:
    return [
        Name(role, text, given[text]) if isinstance(given, Mapping) else Name(role, text)
        for role, given in options.items()
        for text in given or ()
    ]


def _spelled(workspace: Workspace, layout: Layout, names: list[Name]) -> Iterator[Name]:
    for role, group in groupby(names, key=lambda name: name.role):
        column = layout.class_column if role == "class_support" else layout.item_column
        assert column is not None
        given = list(group)
        texts = workspace.engine.spelled([name.text for name in given], column)
        yield from (replace(name, text=text) for name, text in zip(given, texts, strict=True))


def _near_label(workspace: Workspace, counts: Table, text: str) -> str:
    return nearest(text, (row["label"] for row in workspace.rows("coding/probes.labels", counts=counts)))


def match(workspace: Workspace, layout: Layout, counts: Table, names: list[Name]) -> Table | None:
    if not names:
        return None
    named = workspace.table(
        "coding/named_items",
        given=list(_spelled(workspace, layout, names)),
        counts=counts,
        item_column=layout.item_column,
        class_column=layout.class_column,
        target=layout.target,
    )
    # With no items at all, as under allow_empty, no name can be at fault.
    for found in workspace.rows("coding/unmatched", named=named) if counts.rows else ():
        role = found["role"]
        if found["given_twice"]:
            raise InputError(f"{role} gives {found['given_twice']!r} two different supports")
        if found["unmatched"]:
            examples = sorted({found["first"], found["last"]})
            more = found["unmatched"] - len(examples)
            listed = ", ".join(map(repr, examples)) + (f" and {more:,} more" if more else "")
            listed += "" if more or len(examples) > 1 else _near_label(workspace, counts, examples[0])
            message = f"{role}: no {'class' if role == 'class_support' else 'item'} matches {listed}"
            if role in _ALL_MUST_MATCH or (role in _MUST_MATCH and not found["matched"]):
                raise InputError(message)
            workspace.warn(message)
    return named
