"""Reads `item_support` when it names a table or file."""

from fractions import Fraction

from basketsql.declarations import FileOptions, values
from basketsql.errors import InputError
from basketsql.sources.needs import Needs
from basketsql.sources.opening import open_source
from basketsql.workspace import Workspace


def read_supports(workspace: Workspace, name: str) -> dict[str, Fraction]:
    supports: dict[str, Fraction] = {}
    try:
        source = open_source(workspace, name, FileOptions(), Needs(keys=("item", "min_support")))
        item, support = (
            source.column("it needs item and min_support", each) for each in ("item", "min_support")
        )
        for row in workspace.rows(
            "rows/probes.support_table", relation=source.relation, item=item, support=support
        ):
            if row["item"] is None:
                raise InputError("a row has no item")
            written = row["support"]
            try:
                share = values.support(written.replace(",", ".") if isinstance(written, str) else written)
            except ValueError as error:
                raise InputError(f"min_support for {row['item']!r} {error}") from None
            if supports.setdefault(row["item"], share) != share:
                raise InputError(f"{row['item']!r} has two minimum supports")
    except InputError as error:
        raise InputError(f"item_support {name}: {error}") from None
    return supports
