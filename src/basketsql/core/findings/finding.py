"""Picks, from the frequent itemsets, those that are bought together more than anything simpler explains."""

from dataclasses import dataclass, field, replace
from fractions import Fraction

from basketsql.core.answer import Answer
from basketsql.core.findings.elsewhere import set_apart
from basketsql.core.findings.testing import Tested, Tester
from basketsql.core.rules import find_rules
from basketsql.workspace import Sql, Table, Workspace

_THEME_ROUNDS = 6


@dataclass(frozen=True)
class Findings:
    """What there is none of, or was not asked for, is None."""

    # Of the itemsets that were tested, and of every pair.
    expected: Sql | None = None
    of_pairs: Sql | None = None
    ranked: Table | None = None
    themes: Table | None = None
    # With `by`, how each fares in the other segments.
    elsewhere: Table | None = None
    seasons: Table | None = None
    # By a column's name: the itemsets that would have been findings without it.
    explained: dict[str, int] = field(default_factory=dict)

    def and_rules(self, answer: Answer) -> Sql:
        """The run's rules, with those of the findings, some of them twice."""
        return answer.workspace.subquery(
            "rules/probes.of_either", tables=filter(None, [answer.rules, self.ranked])
        )


def _rules_of(answer: Answer, passing: Sql) -> Table:
    """The run's own rules may lack these, since the default min_confidence is not for findings."""
    options = replace(
        answer.options, min_confidence=answer.options.min_confidence or Fraction(0), max_rules=2**50
    )
    # Only these options can pass over every rule that has one item on its right.
    if not options.given("antecedent", "min_lift", "min_improvement"):
        options = replace(options, max_consequent=1)
    found = answer.workspace.subquery("findings/candidates.among", tested=answer.found, itemsets=passing)
    return find_rules(answer.coded, answer.lattice, found, answer.frequent.budget, options)


def _said_once(answer: Answer, tested: Tested, rules: Table) -> Sql:
    workspace = answer.workspace
    findings = workspace.table("findings/with_rules", rules=rules, passing=tested.passing)
    if answer.coded.bans.ancestors:
        findings = workspace.table("findings/distinct.best_level", findings=findings)
    if answer.options.target:
        return findings
    larger = workspace.table("findings/distinct.larger", findings=findings, pairs=tested.every)
    return workspace.subquery("findings/distinct.unfolded", findings=findings, larger=larger)


def _themes(workspace: Workspace, findings: Table) -> Table:
    nodes = workspace.table("findings/themes.nodes", findings=findings)
    ties = workspace.table("findings/themes.ties", findings=findings, nodes=nodes)
    groups = workspace.table("findings/themes.first_groups", ties=ties)
    # If each item has one tie, the groups are settled.
    for turn in range(_THEME_ROUNDS if ties.rows > groups.rows else 0):
        before = groups
        groups = workspace.table("findings/themes.groups", ties=ties, groups=before, nodes=nodes, turn=turn)
        workspace.drop(before)
    return workspace.table("findings/themes.of_findings", findings=findings, nodes=nodes, groups=groups)


def find(answer: Answer) -> Findings:
    options = answer.options
    has_pairs = any(level["frequent"] for level in answer.frequent.levels[1:])
    if not (has_pairs and options.rules and (options.findings or options.wants_expected)):
        return Findings()
    tested = Tester(answer).run(answer.found)
    outcomes = [each.passing for each in (tested, *tested.without.values())]
    if not (options.findings and any(each.rows for each in outcomes)):
        return Findings(tested.every, tested.pairs)
    workspace = answer.workspace
    rules = _rules_of(answer, workspace.subquery("lib/relations.together", tables=outcomes))
    ranked = workspace.table("findings/ranked", findings=_said_once(answer, tested, rules))
    explained = {
        name: workspace.row(
            "findings/cells.explained", without=_said_once(answer, without, rules), findings=ranked
        )["total"]
        for name, without in tested.without.items()
        if without.passing.rows > tested.passing.rows
    }
    themes = _themes(workspace, ranked) if options.has_themes else None
    known = {
        "weekly": tested.weekly,
        "places": answer.coded.facts.places,
        "calendar": answer.coded.layout.calendar,
    }
    seasons = (
        workspace.table("findings/seasons.peaks", findings=ranked, **known)
        if tested.weekly and ranked.rows
        else None
    )
    elsewhere = set_apart(answer, ranked) if ranked.rows else None
    return Findings(tested.every, tested.pairs, ranked, themes, elsewhere, seasons, explained)
