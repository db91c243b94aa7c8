"""The first screen of `cluster`."""

from basketsql.commands.cluster.tables import CLUSTERS
from basketsql.results import Listing, PastRun, Reader
from basketsql.screens import WIDTH, View


def lead(reader: Reader, run: PastRun) -> View:
    summary, noun = run.summary, run.summary["grouped"]
    known = {"has_value": "value" in run.options, "has_grid": summary["method"] == "neural"}
    rows = reader.workspace.subquery("cluster/screen", clusters=reader.table(CLUSTERS), **known)
    what = f"clusters, from {summary['members']:,} {noun}" + f" up to {run.as_of}" * bool(run.as_of)
    notes = [f"items and value are averages for one of the {noun}." if known["has_value"] else ""]
    notes += ["--show cluster_items says what sets each apart, and --show members who is in it."]
    if not summary["differ"] and run.options.get("clusters") != 1:
        notes = [f"Groups of these {noun} hardly differ: one item says little about the others."]
    headings = {"members": noun, "share_of_value": "of money", "mean_items": "items", "mean_value": "value"}
    headings |= {"grid_row": "row", "grid_column": "column"}
    listing = Listing(reader.workspace, rows, [("cluster", False)])
    return View(listing, what, notes=list(filter(None, notes)), width=WIDTH, headings=headings)
