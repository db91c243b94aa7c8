"""The first screen of `baskets`."""

from basketsql.commands.baskets import BASKETS
from basketsql.results import PastRun, Reader
from basketsql.screens import View


def lead(reader: Reader, run: PastRun) -> View:
    customers = run.summary.get("customers")
    notes = [] if customers is None else [f"Customers who fit: {customers:,}. --show customers lists them."]
    return View(
        reader.listing(BASKETS), f"baskets that fit, of {run.summary['total_baskets']:,}", notes=notes
    )
