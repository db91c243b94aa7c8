"""`report`: one offline HTML page for a result."""

from basketsql.declarations import DB, Command, Options

COMMAND = Command(
    package=__name__,
    job="Look into a result",
    about="Write one offline HTML page for a published result.",
    example="mart.affinity --db shop.duckdb --output affinity.html",
    argument="name",
    flags={**DB, "output": ("FILE", "The page to write.  [default: NAME.html]")},
    output=Options,
)
