"""Picks each customer's list."""

from typing import Any

from basketsql.commands.recommend import RecommendOptions
from basketsql.commands.recommend.clustering import cluster
from basketsql.commands.recommend.loading import load
from basketsql.commands.recommend.matching import Matcher
from basketsql.commands.recommend.repeating import Repeater
from basketsql.runs import Result, Run


def work(run: Run[RecommendOptions]) -> Result:
    workspace, options, shoppers = run.workspace, run.options, load(run)
    with workspace.engine.tuned():
        picker = (
            Repeater(workspace, shoppers, options)
            if options.repeats
            else Matcher(workspace, shoppers, cluster(workspace, shoppers, options), options.top)
        )
        picks = picker.pick()
        tables = picker.tables(picks)
        figures: dict[str, Any] = {
            "rows": shoppers.rows,
            **{kind.name: table.rows for kind, table in tables.items()},
        }
        if shoppers.later:
            figures["holdout"] = picker.score(picks)
            if not figures["holdout"]["customers"]:
                measure = "recall" if options.repeats else "precision"
                workspace.warn(f"holdout: no customer has rows on both sides, so there is no {measure}")
    if shoppers.people.rows and not picks.rows:
        cause = "" if options.repeats else ", or every customer has bought all that are"
        workspace.warn(
            f"no recommendations: no item is eligible{cause}; check item, eligible, item_where and exclude"
        )
    return run.finish(tables, figures)
