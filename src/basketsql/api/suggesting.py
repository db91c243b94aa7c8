"""`suggest`: complete carts, from rules or from the lists of `related`."""

from typing import Any, Unpack

from basketsql.api.opening import reading
from basketsql.options.keywords import SuggestKeywords
from basketsql.options.reading import SuggestOptions
from basketsql.results.listing import Listing
from basketsql.results.reader import Reader
from basketsql.results.result import Result
from basketsql.suggestions.from_lists import suggest_from_lists
from basketsql.suggestions.from_rules import suggest_from_rules


def suggestions(reader: Reader, carts: Any, options: SuggestOptions) -> Listing:
    reader.require_items("suggest")
    return (suggest_from_lists if reader.has("related") else suggest_from_rules)(reader, carts, options)


@SuggestOptions.documents
def suggest(
    name: str | Result, *, db: Any = None, carts: Any = None, **options: Unpack[SuggestKeywords]
) -> Any:
    """A relation of the items that a cart lacks, best first.

    name: The name that `into` gave a result of `mine` or `related`, or such a result that is still open.
    db: The database that a published result is in.
    carts: Many carts: any source, with basket and item.
    """
    parsed = SuggestOptions.parse(options)
    with reading(name, db, parsed, keep_open=True) as reader:
        return reader.snapshot(suggestions(reader, carts, parsed))
