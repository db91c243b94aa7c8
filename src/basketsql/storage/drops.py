"""Keeps a partial load from being published over a good result."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from basketsql.errors import InputError
from basketsql.runs.workspace import Workspace
from basketsql.storage.ownership import PastRun


def check_drop(
    workspace: Workspace,
    runs: Sequence[PastRun],
    record: Mapping[str, Any],
    sizes: Mapping[str, int],
    most: Fraction,
) -> None:
    """`sizes` are the figures of the summary that say how much data the run has."""
    for name, now in sizes.items():
        # An empty night, which allow_empty accepts, is nothing to measure the next by.
        last = next((run for run in runs if run.summary.get(name)), None)
        if last is None or (not now and record.get("allow_empty")):
            continue
        before = last.summary[name]
        if before - now <= most * before:
            continue
        fall = (
            f"{name.removeprefix('total_')} fell by {1 - now / before:.0%}, from {before:,} in the last run "
            f"to {now:,}"
        )
        if differing := last.differences(record):
            workspace.warn(f"{fall}; that run had a different {differing[0]}, so this one is published")
            continue
        raise InputError(
            f"{fall}, which is more than max_drop ({float(most) * 100:g}%), so nothing was published; "
            f"check that the source is complete, or set max_drop to 100% for one run"
        )
