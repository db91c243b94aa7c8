"""Finds the items that options name."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from basketsql.errors import InputError
from basketsql.sources.layouts import Layout
from basketsql.workspace import Table, Workspace

_MUST_MATCH = ("antecedent", "consequent", "containing")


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


def match(workspace: Workspace, layout: Layout, counts: Table, names: list[Name]) -> Table | None:
    if not names:
        return None
    named = workspace.table(
        "baskets/named_items",
        given=names,
        counts=counts,
        item_column=layout.item_column,
        class_column=layout.class_column,
        target=layout.target,
    )
    # With no items at all, as under allow_empty, no name can be at fault.
    for found in workspace.rows("baskets/unmatched", named=named) if counts.rows else ():
        role = found["role"]
        if found["given_twice"]:
            raise InputError(f"{role} gives {found['given_twice']!r} two different supports")
        if found["unmatched"]:
            examples = sorted({found["first"], found["last"]})
            more = found["unmatched"] - len(examples)
            listed = ", ".join(map(repr, examples)) + (f" and {more:,} more" if more else "")
            message = f"{role}: no {'class' if role == 'class_support' else 'item'} matches {listed}"
            if role in _MUST_MATCH and not found["matched"]:
                raise InputError(message)
            workspace.warn(message)
    return named
