"""`baskets`: the baskets, and the customers, behind a rule."""

from typing import Any, Unpack

from basketsql.errors import InputError
from basketsql.mining.evidence import warn_of_shared_baskets
from basketsql.mining.named_items import match, names_in
from basketsql.mining.overview import take_overview
from basketsql.options.actions import BasketsOptions
from basketsql.options.keywords import BasketsKeywords
from basketsql.results.columns import tables_of
from basketsql.results.kinds import BasketsResult
from basketsql.results.listing import Listing
from basketsql.runs.run import running
from basketsql.sources.keys import key_names, with_row_numbers
from basketsql.sources.layouts import open_baskets, read_layout


@BasketsOptions.documents
def baskets(source: Any, *, db: Any = None, **options: Unpack[BasketsKeywords]) -> BasketsResult:
    """List the baskets that hold some items and lack others, and their customers.

    source: A table or view, a SELECT, a file or glob, a DuckDB relation, or a data frame.
    db: A DuckDB file's path or connection, a postgresql:// URL or psycopg connection, or a SparkSession or
        sc:// URL. Left out, it is an in-memory DuckDB.
    """
    parsed = BasketsOptions.parse(options)
    with running("baskets", source, db, parsed) as run:
        workspace = run.workspace
        run.reserve(tables_of("baskets").values())
        opened, mining = open_baskets(workspace, source, parsed.as_mining())
        opened, mining = with_row_numbers(opened, mining)
        with workspace.engine.transaction():
            layout = read_layout(opened, mining, ())
            if not (parsed.basket or opened.is_lines or opened.is_blank) and layout.own_items is layout.rows:
                raise InputError("basket is required, unless item holds lists or is split")
            # A key that is also a segment is given once.
            by, keys = layout.segment_names, key_names(opened, parsed.basket)
            keys = ["" if name in by else name for name in keys]
            names = [*by, *filter(None, keys)]
            if len({name.lower() for name in names}) < len(names):
                raise InputError(f"by and basket have two columns of one name: {', '.join(names)}")
            with workspace.engine.tuned():
                overview = take_overview(workspace, layout, mining, exact=False)
                run.check_drop(overview.load, total_baskets=overview.baskets)
                given = names_in(holding=parsed.holding, lacking=parsed.lacking)
                if overview.baskets and not overview.counts.rows:
                    raise InputError(f"no item matches {given[0].text!r}: no row gives an item")
                named = match(workspace, layout, overview.counts, given)
                marked = workspace.table(
                    "baskets/drilling.marked", layout=layout, named=named, wanted=len(parsed.holding)
                )
                if parsed.customer:
                    warn_of_shared_baskets(workspace, layout)
                known = {"layout": layout, "marked": marked}
                found = workspace.table("baskets/drilling.baskets", key_names=keys, **known)
                customers = workspace.table("baskets/drilling.customers", **known)
        listings = {
            "baskets": Listing.of(workspace, "baskets", found, names),
            "customers": Listing.of(workspace, "basket_customers", customers),
        }
        figures = {"rows": overview.rows, "total_baskets": overview.baskets, "baskets": found.rows}
        return run.finish(
            BasketsResult, listings, figures | ({"customers": customers.rows} if parsed.customer else {})
        )
