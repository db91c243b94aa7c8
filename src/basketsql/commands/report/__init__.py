"""`report`: one offline HTML page for a result."""

from basketsql.declarations import DB, Command, Options, items


class ReportOptions(Options):
    """A smaller page"""

    item: tuple[str, ...] = items("Make the page only about this item, of a result of mine or related.")


COMMAND = Command(
    package=__name__,
    job="Look into a result",
    about="Write one offline HTML page for a published result.",
    example="mart.affinity --db shop.duckdb --output affinity.html",
    options=ReportOptions,
    argument="name",
    flags={**DB, "output": ("FILE", "The page to write.  [default: NAME.html]")},
    output=Options,
)
