"""Picks the list of rules, as CBA does. classify/picking.sql explains how."""

import math

from basketsql.commands.classify.examples import Examples
from basketsql.commands.classify.matching import Matcher
from basketsql.workspace import Sql, Table, Workspace


def _toll(baskets: int) -> int:
    """What a rule must save, in tenths of an error, to be worth more than the luck of the training rows."""
    return max(3, math.isqrt(baskets) // 10)


def _list_of(workspace: Workspace, examples: Examples, matcher: Matcher, rules: Sql, toll: int) -> Table:
    training = workspace.subquery("classify/examples.training", baskets=examples.baskets)
    everyone = matcher.bitmap_of(training)
    right = matcher.firsts(rules, everyone, has_class=True)
    kept = possible = workspace.table("classify/picking.unblocked", rules=rules, right=right, firsts=None)
    while True:
        firsts = matcher.firsts(kept, everyone)
        unblocked = workspace.table("classify/picking.unblocked", rules=possible, right=right, firsts=firsts)
        # Of two guesses in a row, one holds the other.
        if unblocked.rows == kept.rows:
            break
        workspace.drop(firsts, None if kept is possible else kept)
        kept = unblocked
    decided = workspace.subquery("classify/matching.decided", baskets=training, firsts=firsts)
    return workspace.table(
        "classify/picking.classifier", kept=kept, decided=decided, classes=examples.classes, toll=toll
    )


def pick(workspace: Workspace, examples: Examples, matcher: Matcher, rules: Table, baskets: int) -> Table:
    if not examples.is_automatic:
        return _list_of(workspace, examples, matcher, rules, toll=0)
    # Where one class is most of the data, many of its rules are right by luck, and crowd out the others'.
    others = workspace.subquery("classify/picking.of_smaller_classes", rules=rules, classes=examples.classes)
    toll = _toll(baskets)

    def cost(listed: Table) -> int:
        """A rule counts for a third of its toll."""
        errors: int = workspace.row("classify/picking.errors", classifier=listed)["errors"]
        return 30 * errors + toll * listed.rows

    return min((_list_of(workspace, examples, matcher, each, toll) for each in (rules, others)), key=cost)
