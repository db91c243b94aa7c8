"""Runs the levels in the way that the thresholds ask for."""

from basketsql.mining import auto
from basketsql.mining.answer import Answer, answer_from
from basketsql.mining.coding import Coded
from basketsql.mining.evidence import BasketFacts
from basketsql.mining.levels import LevelLoop
from basketsql.mining.top import TopSearch
from basketsql.options.mining import MineOptions
from basketsql.runs.workspace import Workspace


def search(workspace: Workspace, coded: Coded, facts: BasketFacts, options: MineOptions) -> Answer:
    if options.is_auto:
        return auto.search(workspace, coded, facts, options)
    if options.most_frequent:
        return TopSearch(workspace, coded, facts, options, options.most_frequent).run()
    return answer_from(workspace, coded, facts, LevelLoop(workspace, coded, options).run(), options)
