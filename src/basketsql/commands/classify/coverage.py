"""Keeps `predict` from answering for rows that lack what its rules read."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from basketsql.errors import InputError
from basketsql.sources import Layout
from basketsql.workspace import Column, Sql, Workspace

_MOST_VALUES = 500
# By how much the share of rows with no known value may pass that of the training rows.
_LARGE_SHARE = 0.2
_CHANCE = 0.01


@dataclass(frozen=True)
class Used:
    """A column that some rule reads."""

    name: str
    rows: Sql
    sql: Sql
    column: Column
    # The values that rules name. A cut, or a one-hot column, has none.
    values: list[str]

    @property
    def has_names(self) -> bool:
        return bool(self.values)


def used_by(
    workspace: Workspace, layout: Layout, classifier: Sql, cells: list[str], item: str | None
) -> Iterator[Used]:
    """`cells` names the columns of a wide table, unless its values alone are the items."""
    items = {row["item"] for row in workspace.rows("classify/coverage.named", classifier=classifier)}
    columns = {column.name: column for column in workspace.columns(layout.rows)}
    for stem, names in (("cell", cells), ("parent", layout.parents)):
        for place, name in enumerate(names, 1):
            own = {
                each
                for each in items
                if each == name or each.startswith((f"{name}=", f"{name}<=", f"{name}>"))
            }
            values = [each.removeprefix(f"{name}=") for each in own if each.startswith(f"{name}=")]
            items -= own
            if own:
                yield Used(name, layout.rows, Sql(f"{stem}_{place}"), columns[f"{stem}_{place}"], values)
    if items and not cells:
        yield Used(item or "of items", layout.own_items, Sql("item"), layout.own_column, sorted(items))


def in_training(workspace: Workspace, columns: Iterable[Used]) -> dict[str, Any]:
    """For the summary: what each column that the rules read held."""
    seen = {}
    for used in columns:
        rows = workspace.rows("classify/coverage.seen", used=used, most=_MOST_VALUES)
        values = [row["value"] for row in rows if row["value"] is not None]
        seen[used.name] = {
            "blank": rows[0]["blank"],
            "values": values,
            "is_complete": rows[0]["different"] == len(values),
        }
    return seen


def check(workspace: Workspace, columns: Iterable[Used], seen: Mapping[str, Any], baskets: int) -> None:
    for used in columns if baskets else ():
        trained = seen.get(used.name, {"blank": 0, "values": [], "is_complete": False})
        known = [*trained["values"], *used.values]
        found = workspace.row(
            "classify/coverage.new", used=used, known=known, is_complete=trained["is_complete"]
        )
        # Lists that are all empty give no rows.
        share = (found["blank"] + found["unseen"]) / found["rows"] if found["rows"] else 1
        faults = ["is blank"] * bool(found["blank"] or not found["rows"])
        if found["unseen"]:
            faults.append(f"holds a value that training never saw, such as {found['example'][:40]!r},")
        fault = f"the rules read the column {used.name}, but it {' or '.join(faults)}"
        # One row may simply lack a value, and so may a few where many training rows did.
        if share == 1 and baskets > 1 and (found["unseen"] or trained["blank"] ** baskets < _CHANCE):
            raise InputError(
                f"{fault} in every row; mend the source, or train a classifier without that column"
            )
        if share > trained["blank"] + _LARGE_SHARE:
            workspace.warn(f"{fault} in {share:.0%} of the rows, which match no rule that reads it")
