"""Grows rules' consequents, one item a round."""

from itertools import count
from typing import NoReturn

from basketsql.core.coding import Coded
from basketsql.core.lattice import Lattice
from basketsql.core.limits import SLACK, ItemsetBudget
from basketsql.declarations import MiningOptions
from basketsql.workspace import Sql, Table


def find_rules(
    coded: Coded, lattice: Lattice, found: Sql, budget: ItemsetBudget, options: MiningOptions
) -> Table:

    def refuse(cause: str, rules: Table) -> NoReturn:
        budget.refuse(cause, rules, usual="raise min_confidence, min_support or min_count, turn rules off")

    is_filtered = bool(options.given("min_lift", "antecedent", "min_improvement"))
    most = options.max_rules * (SLACK if is_filtered else 1)
    too_many = f"there are more than max_rules ({options.max_rules:,}) rules"
    workspace = coded.workspace.knowing(
        lattice=lattice.table, salt=lattice.salt, found=found, **options.for_rules
    )
    rules = shorter = None
    for size in count(1):
        confident = workspace.table(
            "apriori/6_consequents", size=size, shorter=shorter, limit=most + 1 if options.rules else 0
        )
        workspace.drop(shorter)
        if confident.rows > most:
            unfiltered = f"more than {most:,} rules, {SLACK} times max_rules, reach min_confidence"
            refuse(unfiltered if is_filtered else too_many, confident)
        passing = workspace.subquery("apriori/7_rules", confident=confident)
        for every in (False, True) if options.min_improvement is not None else ():
            tested, passing = (passing, workspace.table("rules/improved", rules=passing, every=every))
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
