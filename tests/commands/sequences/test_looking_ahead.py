"""An estimate of the number of sequences is fair, and refuses a run only if it is far over the limit each time."""

from unittest.mock import patch

import pyarrow
import pytest

import basketsql
from basketsql import LimitError
from basketsql.commands.sequences import levels
from basketsql.commands.sequences.lookahead import Lookahead
from tests.steps import run_step, table


def sequences_found(con, *estimates):
    visits = "SELECT customer, time, time AS item FROM range(2) AS c(customer), range(3) AS t(time)"
    job = {"customer": "customer", "time": "time", "item": "item", "max_itemsets": 100, "rules": False}
    with (
        patch.object(levels, "_SEQUENCES_WORTH_A_LOOK", 0),
        patch.object(Lookahead, "_follow", lambda _, draw: (0, estimates[draw])),
        basketsql.sequences(visits, db=con, **job) as result,
    ):
        return len(result.sequences)


def test_three_draws_must_all_be_over_twenty_times_the_limit(con):
    assert sequences_found(con, 2001, 2001, 2000) == 7
    with pytest.raises(LimitError, match="samples put the frequent sequences at over 20 times"):
        sequences_found(con, 2001, 2001, 2001)


def test_a_group_that_was_followed_by_lot_stands_for_those_that_were_not(con):
    [group] = run_step(
        con,
        "sequences/lookahead_groups",
        extended=table("prefix step element customer horizon", (1, 2, 1, 1, 5), (1, 2, 7, 2, 9)),
        shorter=table("id sure estimate odds", (1, 3.0, 5.0, 4.0)),
        draw=0,
        min_count=2,
        width=8,
    )
    assert (group["sure"], group["estimate"]) == (3, 20)


def test_a_look_that_finds_nothing_changes_nothing(engine):
    rows = [{"customer": who, "time": time, "item": time} for who in range(2) for time in range(3)]
    job = {"customer": "customer", "time": "time", "item": "item", "rules": False}
    with (
        patch.object(levels, "_SEQUENCES_WORTH_A_LOOK", 0),
        basketsql.sequences(engine.load(pyarrow.Table.from_pylist(rows)), db=engine.db, **job) as result,
    ):
        assert result.summary["sequences"] == 7
