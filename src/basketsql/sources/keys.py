"""Baskets' keys, for results that lead back to the source's rows."""

from dataclasses import replace

from basketsql.declarations import MiningOptions
from basketsql.errors import InputError
from basketsql.sources.source import Source


def key_names(source: Source, basket: tuple[str, ...]) -> list[str]:
    if not basket:
        return ["row"]
    terms = (source.term("basket", text) for text in basket)
    return [term.expression.name or f"basket_{place}" for place, term in enumerate(terms, 1)]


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
