"""Runs the levels in the way that the thresholds ask for."""

from basketsql.core import auto
from basketsql.core.answer import Answer, answer_from
from basketsql.core.coding import Coded
from basketsql.core.evidence import BasketFacts
from basketsql.core.levels import LevelLoop
from basketsql.core.top import TopSearch
from basketsql.declarations import MiningOptions
from basketsql.workspace import Workspace


def search(workspace: Workspace, coded: Coded, facts: BasketFacts, options: MiningOptions) -> Answer:
    if options.is_auto:
        return auto.search(workspace, coded, facts, options)
    if options.most_frequent:
        return TopSearch(workspace, coded, facts, options, options.most_frequent).run()
    return answer_from(workspace, coded, facts, LevelLoop(workspace, coded, options).run(), options)
