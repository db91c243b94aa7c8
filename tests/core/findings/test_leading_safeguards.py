"""What keeps chance and popularity from leading a first screen."""

from basketsql.commands.sequences.tables import RULES
from tests.steps import run_step, table


def in_order(con, *rules):
    given = table("antecedent consequent count reverse_count", *rules)
    rows = run_step(
        con, "sequences/screen.in_order", rules=[dict.fromkeys(RULES.names(), 0) | each for each in given]
    )
    return [row["antecedent"] + row["consequent"] for row in rows]


def test_the_test_of_order_answers_for_all_the_rules(con):
    """21 against 7 gives 3.66, between ln(1 / 0.05) and ln(2 / 0.05)."""
    assert in_order(con, ("a", "b", 21, 7)) == ["ab"]
    assert in_order(con, ("a", "b", 21, 7), ("c", "d", 9, 9)) == []


def test_a_rule_that_more_customers_reversed_is_not_in_order(con):
    assert in_order(con, ("a", "b", 10, 90)) == []


def test_a_rule_must_beat_the_calendar_and_gets_no_help_from_it(con):
    late = [(item, "z", 90, 10) for item in "abcdefghij"]
    early = [(item, "y", 10, 90) for item in "abcdefghij"]
    assert in_order(con, *late, ("k", "z", 300, 1), *early, ("l", "y", 50, 50)) == ["kz"]


def test_a_distinctive_finding_leads_by_how_far_it_beats_the_other_segments(con):
    findings = table(
        "rank rule_id rule items theme is_distinctive count expected elsewhere_lift",
        (1, "1", "strong everywhere", ["a", "b"], 1, True, 100, 10.0, 6.0),
        (2, "2", "only here", ["c", "d"], 2, True, 50, 10.0, 1.0),
    )
    rows = run_step(
        con,
        "mine/screen.findings",
        findings=findings,
        by=[],
        columns=["count"],
        apart=True,
        has_seasons=False,
    )
    assert max(rows, key=lambda row: row["basketsql_strength"])["rule"] == "only here"
