"""Grows rules' consequents, one item a round."""

from itertools import count
from typing import NoReturn

from basketsql.core.coding import Coded
from basketsql.core.lattice import Lattice
from basketsql.core.limits import SLACK, ItemsetBudget
from basketsql.declarations import MiningOptions
from basketsql.workspace import Sql, Table, Workspace


def find_rules(
    workspace: Workspace,
    coded: Coded,
    lattice: Lattice,
    found: Sql,
    budget: ItemsetBudget,
    options: MiningOptions,
) -> Table:
    def refuse(cause: str, rules: Table) -> NoReturn:
        budget.refuse(cause, rules, usual="raise min_confidence, min_support or min_count, turn rules off")

    is_filtered = bool(options.given("min_lift", "antecedent", "min_improvement"))
    most = options.max_rules * (SLACK if is_filtered else 1)
    too_many = f"there are more than max_rules ({options.max_rules:,}) rules"
    shared = {"lattice": lattice.table, "salt": lattice.salt}
    rules = shorter = None
    for size in count(1):
        confident = workspace.table(
            "apriori/6_consequents",
            size=size,
            found=found,
            shorter=shorter,
            min_confidence=options.min_confidence,
            items=coded.items,
            right_is_limited=bool(options.consequent or options.target),
            limit=most + 1 if options.rules else 0,
            **shared,
        )
        workspace.drop(shorter)
        if confident.rows > most:
            unfiltered = f"more than {most:,} rules, {SLACK} times max_rules, reach min_confidence"
            refuse(unfiltered if is_filtered else too_many, confident)
        passing = workspace.subquery(
            "apriori/7_rules",
            confident=confident,
            segments=coded.overview.segments,
            min_lift=options.min_lift,
            items=coded.items,
            left_is_limited=bool(options.antecedent),
            **shared,
        )
        for every in (False, True) if options.min_improvement is not None else ():
            tested, passing = (
                passing,
                workspace.table(
                    "rules/improved", rules=passing, every=every, margin=options.min_improvement, **shared
                ),
            )
            workspace.drop(tested)
        rules = workspace.extend(rules, "lib/relations.select", relation=passing)
        workspace.drop(passing)
        if rules.rows > options.max_rules:
            refuse(too_many, rules)
        shorter = confident
        if confident.rows < 2 or size == options.max_consequent or options.target:
            break
    workspace.drop(shorter)
    assert rules is not None
    return rules
