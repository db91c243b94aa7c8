"""Marks the baskets that `holdout` keeps out of a model."""

from collections.abc import Sequence

from basketsql.declarations import RunOptions
from basketsql.workspace import Sql, Workspace, expressions

# Every engine's functions that give each row another value.
_RANDOM = {
    "random",
    "rand",
    "randn",
    "random_normal",
    "uniform",
    "uuid",
    "uuidv4",
    "uuidv7",
    "gen_random_uuid",
}


def marked(workspace: Workspace, rows: Sql, keys: Sequence[Sql], holdout: str, options: RunOptions) -> Sql:
    """Rows that have `meets_holdout`, with `is_held_out`, which is the same on all the rows of a basket."""
    if options.into:
        workspace.warn(
            "what is published has not learnt from the rows that holdout keeps out; "
            "before you use it, publish it again without holdout"
        )
    is_random = bool(_RANDOM & expressions.functions(holdout, workspace.dialect))
    held = workspace.table("rows/holdout.held", rows=rows, keys=keys, is_random=is_random) if keys else None
    if held and (mixed := workspace.row("rows/holdout.mixed", held=held)["baskets"]):
        workspace.warn(
            f"baskets that are held out whole, though only some of their rows meet holdout: {mixed:,}"
        )
    return workspace.subquery("rows/holdout.marked", rows=rows, held=held, keys=keys)


def one_side(workspace: Workspace, relation: Sql, *, is_held_out: bool = False) -> Sql:
    return workspace.subquery("rows/holdout.one_side", relation=relation, is_held_out=is_held_out)
