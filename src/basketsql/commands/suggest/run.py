"""Completes carts in the way that the result allows."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from basketsql.commands.opening import reading, require_items
from basketsql.commands.related.tables import RELATED
from basketsql.commands.suggest import SuggestOptions
from basketsql.commands.suggest.from_lists import suggest_from_lists
from basketsql.commands.suggest.from_rules import suggest_from_rules
from basketsql.declarations import OutputOptions
from basketsql.results import Listing, Reader
from basketsql.runs import Result
from basketsql.screens import View


def suggestions(reader: Reader, carts: Any, options: SuggestOptions) -> Listing:
    require_items(reader, "suggest")
    return (suggest_from_lists if reader.has(RELATED) else suggest_from_rules)(reader, carts, options)


@SuggestOptions.documents
def suggest(name: str | Result, *, db: Any = None, carts: Any = None, **options: Any) -> Any:
    """A relation of the items that a cart lacks, best first.

    name: The name that `into` gave a result of `mine` or `related`, or such a result that is still open.
    db: The database that a published result is in.
    carts: Many carts: any source, with basket and item.
    """
    parsed = SuggestOptions.parse(options)
    with reading(name, db, parsed, keep_open=True) as reader:
        return reader.snapshot(suggestions(reader, carts, parsed))


@contextmanager
def on_terminal(_: OutputOptions, settings: dict[str, Any]) -> Iterator[View]:
    name, db, carts = settings.pop("name"), settings.pop("db", None), settings.pop("carts", None)
    options = SuggestOptions.parse(settings)
    with reading(name, db, options) as reader:
        listing = suggestions(reader, carts, options)
        has_labels = reader.workspace.row("suggest/carts.has_labels", items=reader.items)["labelled"]
        yield View(listing, "suggestions", hidden=set() if has_labels else {"label"})
