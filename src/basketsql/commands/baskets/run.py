"""Marks the baskets that hold some items and lack others."""

from typing import Any

from basketsql.commands.baskets import BASKETS, CUSTOMERS, BasketsOptions
from basketsql.core import match, names_in, warn_of_shared_baskets
from basketsql.errors import InputError
from basketsql.results import Listing
from basketsql.runs import Result, Run
from basketsql.sources import NO_BASKET, advice, key_names, open_baskets, read_layout, with_row_numbers


def work(run: Run[BasketsOptions]) -> Result:
    workspace, options = run.workspace, run.options
    opened, mining = open_baskets(workspace, run.source, options.as_mining())
    source, mining = with_row_numbers(opened, mining)
    with run.reading() as look_over:
        layout = read_layout(source, mining)
        if not (options.basket or source.is_lines or source.is_blank) and layout.own_items is layout.rows:
            raise advice.for_baskets(NO_BASKET, opened, options)
        # A key that is also a segment is given once.
        by = layout.segment_names
        keys = ["" if name in by else name for name in key_names(source, options.basket)]
        names = [*by, *filter(None, keys)]
        if len({name.lower() for name in names}) < len(names):
            raise InputError(f"by and basket have two columns of one name: {', '.join(names)}")
        overview = look_over(layout)
        given = names_in(holding=options.holding, lacking=options.lacking)
        if overview.baskets and not overview.counts.rows:
            raise InputError(f"no item matches {given[0].text!r}: no row gives an item")
        named = match(workspace, layout, overview.counts, given)
        marked = workspace.table(
            "baskets/holding.marked", layout=layout, named=named, wanted=len(options.holding)
        )
        if options.customer:
            warn_of_shared_baskets(workspace, layout)
        found = workspace.table("baskets/holding.baskets", layout=layout, marked=marked, key_names=keys)
        customers = workspace.table("baskets/holding.customers", layout=layout, marked=marked)
    figures: dict[str, Any] = {
        "rows": overview.rows,
        "total_baskets": overview.baskets,
        "baskets": found.rows,
    }
    figures |= {"customers": customers.rows} if options.customer else {}
    if "label" in layout.carried:
        labels = workspace.rows("baskets/holding.labels", named=named, counts=overview.counts)
        figures["labels"] = dict(sorted((row["text"], row["label"]) for row in labels))
    return run.finish({BASKETS: Listing.of(workspace, BASKETS, found, names), CUSTOMERS: customers}, figures)
