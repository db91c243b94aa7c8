"""`suggest`: complete carts from rules."""

from typing import Any, Unpack

from basketsql.api.opening import reading
from basketsql.errors import InputError
from basketsql.options.keywords import SuggestKeywords
from basketsql.options.reading import SuggestOptions
from basketsql.results.columns import SUGGESTIONS
from basketsql.results.listing import Listing
from basketsql.results.reader import Reader
from basketsql.results.result import Result
from basketsql.runs.workspace import Workspace
from basketsql.sources.needs import Needs
from basketsql.sources.opening import open_source
from basketsql.sqlgen.fragments import Sql


def _one_cart(reader: Reader, options: SuggestOptions) -> Sql:
    workspace = reader.workspace
    options.refuse(("basket", "item"), "without carts")
    texts = workspace.subquery("published/texts.given", texts=options.cart)
    unmatched = workspace.rows("published/probes.unmatched", matched=reader.matching(texts, reader.parents))
    if unknown := sorted(row["text"] for row in unmatched):
        workspace.warn(f"cart: no frequent item matches {', '.join(map(repr, unknown))}")
    return workspace.subquery("published/texts.as_one_cart", texts=texts)


def _warn_of_unknown(workspace: Workspace, known: dict[str, Any], shared_names: list[str]) -> None:
    for row in workspace.rows("published/unknown_in_carts", shared_names=shared_names, **known):
        if row["unknown_count"]:
            others = f" and {row['unknown_count'] - 1:,} more" if row["unknown_count"] > 1 else ""
            workspace.warn(f"carts: no {row['what']} matches {row['first']!r}{others}")


def suggestions(reader: Reader, carts: Any, options: SuggestOptions) -> Listing:
    workspace = reader.workspace
    by = reader.segment_names("rules")
    if (carts is None) == (not options.cart):
        raise InputError("give either cart, with its items, or carts, with basket and item")
    if reader.latest_run("mine").options.get("taxonomy") and not reader.parents:
        workspace.warn(
            f"{reader.name} has no table of parents, so a cart may be offered its own; publish it again"
        )
    key_names: list[str | None] = []
    shared = {}
    if carts is None:
        rows = _one_cart(reader, options)
    else:
        options.require("basket", "item")
        source = open_source(workspace, carts, options, Needs.of([*options.basket, options.item], (), by))
        keys = [source.term("basket", text) for text in options.basket]
        # Carts that say which segment they are in get only that segment's rules.
        shared = {place: source.term("by", name) for place, name in enumerate(by, 1) if source.has(name)}
        taken = {name.lower() for name in (*by, *SUGGESTIONS)}
        for place, key in enumerate(keys, 1):
            name = key.expression.name or f"basket_{place}"
            key_names.append(None if name in by else f"basket_{place}" if name.lower() in taken else name)
        item = source.term("item", str(options.item))
        # The carts are read twice, and a frame may be a stream that cannot be.
        rows = workspace.copy_of_source(
            "published/carts", relation=source.relation, keys=keys, segments=shared, item=item
        )
    known = {
        "carts": rows,
        "matched": reader.matching(workspace.subquery("published/texts.of_carts"), reader.parents),
        "parents": reader.parents,
        "items": reader.table("items"),
        "shared": list(shared),
    }
    if carts is not None:
        _warn_of_unknown(workspace, known, [by[place - 1] for place in shared])
    select = workspace.subquery(
        "published/suggestions",
        rules=reader.table("rules"),
        keys=len(key_names) or 1,
        key_names=key_names,
        segment_names=by,
        top=options.top,
        **known,
    )
    carts_first = [*by, *filter(None, key_names)]
    order = [*((name, False) for name in carts_first), ("confidence", True), ("lift", True), ("item", False)]
    return Listing(workspace, select, order, carts_first)


@SuggestOptions.documents
def suggest(
    name: str | Result, *, db: Any = None, carts: Any = None, **options: Unpack[SuggestKeywords]
) -> Any:
    """A relation of the items that a cart lacks, each with the rule behind it.

    name: The name that `into` gave the rules, or a result of `mine` that is still open.
    db: The DuckDB file or connection that published rules are in.
    carts: Many carts: any source, with basket and item.
    """
    parsed = SuggestOptions.parse(options)
    with reading(name, db, only_on_duckdb="suggest", keep_open=True) as reader:
        return reader.snapshot(suggestions(reader, carts, parsed))
