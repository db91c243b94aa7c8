"""Reads the carts that `suggest` is given, and finds their items among the published ones."""

from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from typing import Any

from basketsql.commands.suggest import SuggestOptions
from basketsql.core import warn_of_nulls
from basketsql.errors import InputError
from basketsql.results import Reader
from basketsql.sources import TEXT, Needs, open_source
from basketsql.workspace import Column, Sql, Table, Workspace


@dataclass(frozen=True)
class Carts:
    """The relations are those of suggest/carts.sql."""

    rows: Sql
    entries: Sql
    texts: Table
    # None for a key that the answer leaves out, since it is a segment or there is only one cart.
    key_names: list[str | None]
    # The segments' columns that the carts have, by their place.
    shared: dict[int, str]
    is_one: bool

    @property
    def known(self) -> dict[str, Any]:
        return {**vars(self), "keys": len(self.key_names)}

    def tuned(self, workspace: Workspace) -> AbstractContextManager[None]:
        """One cart is too little work to repay changing a setting."""
        return nullcontext() if self.is_one else workspace.engine.tuned()


def _carts(
    workspace: Workspace, rows: Sql, item: Column, key_names: list[str | None], shared: dict[int, str]
) -> Carts:
    columns = [*(f"key_{n + 1}" for n in range(len(key_names))), *(f"segment_{place}" for place in shared)]
    entries = workspace.subquery(
        "suggest/carts.entries", rows=rows, columns=Sql(", ".join(columns)), item=item
    )
    texts = workspace.table("suggest/carts.texts", entries=entries, item=item.element or item)
    return Carts(rows, entries, texts, key_names, shared, is_one=not isinstance(rows, Table))


def read_carts(
    reader: Reader, carts: Any, options: SuggestOptions, by: list[str], taken: tuple[str, ...]
) -> Carts:
    """`taken` has the answer's own columns."""
    workspace = reader.workspace
    if (carts is None) == (not options.cart):
        raise InputError("give either cart, with its items, or carts, with basket and item")
    if carts is None:
        options.refuse(("basket", "item"), "without carts")
        spelled = workspace.engine.spelled(options.cart, reader.item_column)
        texts = workspace.subquery("screens/texts", texts=spelled)
        return _carts(workspace, workspace.subquery("suggest/carts.given", texts=texts), TEXT, [None], {})
    options.require("basket", "item")
    source = open_source(workspace, carts, options, Needs.of([*options.basket, options.item], (), by))
    keys = [source.term("basket", text) for text in options.basket]
    shared = {place: name for place, name in enumerate(by, 1) if source.has(name)}
    key_names: list[str | None] = []
    for place, key in enumerate(keys, 1):
        name = key.expression.name or f"basket_{place}"
        is_taken = name.lower() in map(str.lower, (*by, *taken))
        is_segment = name.lower() in map(str.lower, by)
        key_names.append(None if is_segment else f"basket_{place}" if is_taken else name)
    item = source.term("item", str(options.item))
    # The carts are read several times, and a frame may be a stream that cannot be.
    rows = workspace.copy_of_source(
        "suggest/carts.copied",
        relation=source.relation,
        keys=keys,
        segments={place: source.term("by", name) for place, name in shared.items()},
        item=item,
    )
    warn_of_nulls(workspace, workspace.row("rows/probes.keyless", rows=rows, keys=len(keys))["rows"], None)
    return _carts(workspace, rows, item.column, key_names, shared)


def meanings(reader: Reader, carts: Carts, parents: Sql | None, unknown: str) -> Table:
    """What the carts' names stand for. `unknown` is the warning's word for a published item."""
    workspace = reader.workspace
    matched = reader.matching(carts.texts, parents)
    found = workspace.table("suggest/carts.meanings", texts=carts.texts, matched=matched, parents=parents)
    missing = {
        unknown: workspace.rows("suggest/carts.unknown_items", meanings=found, most=20 if carts.is_one else 1)
    }
    if carts.shared:
        missing["segment"] = workspace.rows(
            "suggest/carts.unknown_segments", rows=carts.rows, items=reader.items, shared=carts.shared
        )
    for what, rows in missing.items():
        if rows:
            more = rows[0]["total"] - len(rows)
            listed = ", ".join(repr(row["text"]) for row in rows) + (f" and {more:,} more" if more else "")
            workspace.warn(f"{'cart' if carts.is_one else 'carts'}: no {what} matches {listed}")
    return found
