"""Runs the levels in the way that the thresholds ask for."""

from basketsql.core import auto
from basketsql.core.answer import Answer, answer_from
from basketsql.core.coding import Coded
from basketsql.core.levels import LevelLoop
from basketsql.core.top import TopSearch
from basketsql.declarations import MiningOptions


def search(coded: Coded, options: MiningOptions) -> Answer:
    if options.is_auto:
        return auto.search(coded, options)
    if options.most_frequent:
        return TopSearch(coded, options, options.most_frequent).run()
    return answer_from(coded, LevelLoop(coded, options).run(), options)
