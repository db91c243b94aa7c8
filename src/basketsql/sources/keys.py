"""Baskets' keys, for results that lead back to the source's rows."""

from dataclasses import replace

from basketsql.declarations import MiningOptions
from basketsql.errors import InputError
from basketsql.sources.source import Source


def key_names(source: Source, basket: tuple[str, ...], taken: tuple[str, ...] = ()) -> list[str]:
    """A key with no name, or with one that a result's column has `taken`, is numbered."""
    if not basket:
        return ["row"]
    names = (source.term("basket", text).expression.name for text in basket)
    return [
        name if name and name.lower() not in taken else f"basket_{place}"
        for place, name in enumerate(names, 1)
    ]


def with_row_numbers(source: Source, options: MiningOptions) -> tuple[Source, MiningOptions]:
    """Rows with no key are numbered before any is filtered out, so that the numbers lead back to them."""
    if options.basket or source.is_lines or source.is_blank:
        return source, options
    if not source.workspace.engine.keeps_row_order:
        raise InputError("basket is required, since this engine keeps a table's rows in no order")
    numbered = source.workspace.subquery("lib/relations.numbered", relation=source.relation)
    return replace(source, relation=numbered, is_repeatable=False), replace(
        options, basket=("basketsql_row",)
    )
