"""Picks, from the frequent itemsets, those that are bought together more than anything simpler explains."""

from dataclasses import dataclass

from basketsql.core.answer import Answer
from basketsql.core.findings.elsewhere import set_apart
from basketsql.core.findings.testing import Tested, Tester
from basketsql.workspace import Sql, Table, Workspace

_THEME_ROUNDS = 6


@dataclass(frozen=True)
class Findings:
    """What there is none of, or was not asked for, is None."""

    expected: Sql | None = None
    ranked: Table | None = None
    themes: Table | None = None
    # With `by`, how each fares in the other segments.
    elsewhere: Table | None = None


def _said_once(answer: Answer, tested: Tested) -> Sql:
    workspace = answer.workspace
    findings = workspace.table("findings/with_rules", rules=answer.rules, passing=tested.passing)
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
    if not (answer.rules.rows and (options.has_findings or options.wants_expected)):
        return Findings()
    tested = Tester(answer).run(answer.rules)
    expected = tested.every if options.wants_expected else None
    if not (options.has_findings and tested.passing.rows):
        return Findings(expected)
    ranked = answer.workspace.table("findings/ranked", findings=_said_once(answer, tested))
    themes = _themes(answer.workspace, ranked) if options.has_themes else None
    elsewhere = set_apart(answer, ranked) if ranked.rows else None
    return Findings(expected, ranked, themes, elsewhere)
