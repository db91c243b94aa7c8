"""Mines the class rules that a classifier is picked from."""

import math
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from basketsql.commands.classify import ClassifyOptions
from basketsql.commands.classify.examples import Examples
from basketsql.core import LevelLoop, Narrowing, Overview, answer_from, code_baskets, names_in
from basketsql.errors import InputError, nearest
from basketsql.workspace import Table, Workspace

# With no thresholds, a rule gets this share of its class right, and unless that is tiny, this many baskets.
_SHARE = Fraction(1, 100)
_LEAST_COUNT = 3
_LONGEST = 6
_CANDIDATES_IN_LEVEL = 10_000


@dataclass(frozen=True)
class ClassRules:
    ranked: Table
    # The thresholds, for the summary.
    figures: dict[str, Any]


class _Budget(Narrowing):
    """Keeps every itemset that was counted, but lets only the most promising be made longer."""

    def __init__(self, workspace: Workspace, items: Table, longest: int) -> None:
        self._workspace, self._items, self._longest = workspace, items, longest
        self.levels: dict[int, Table] = {}
        # By their number of conditions: how many rules were given another, and how many there were.
        self.extended: dict[str, list[int]] = {}

    def __call__(self, k: int, level: Table, candidates: int) -> Table:
        self.levels[k] = level
        if k in (1, self._longest):
            return level
        known = {"level": level, "items": self._items, "k": k, "budget": _CANDIDATES_IN_LEVEL}
        extended = self._workspace.table("classify/rules.extended", **known)
        if extended.rows < level.rows:
            self.extended[str(k - 1)] = [extended.rows, level.rows]
        return extended


def _least_counts(
    workspace: Workspace, examples: Examples, options: ClassifyOptions, total: int
) -> dict[str, int]:
    """For each class, by its name."""
    rows = workspace.rows("lib/relations.select", relation=examples.classes)
    sizes = {row["written"]: row["size"] for row in sorted(rows, key=lambda row: row["place"])}
    if options.is_automatic:
        return {
            name: max(options.min_count or 2, min(_LEAST_COUNT, size // 4), math.ceil(_SHARE * size))
            for name, size in sizes.items()
        }
    share = options.min_support or (0 if options.min_count else _SHARE)
    assert not isinstance(share, str)
    counts = {name: math.ceil(share * size) for name, size in sizes.items()}
    for given, own in (options.class_support or {}).items():
        name = given if given in sizes else given.removeprefix(f"{examples.whole.target}=")
        if name not in sizes:
            raise InputError(f"class_support: there is no class {given!r}{nearest(name, sizes)}")
        counts[name] = math.ceil(own * total)
    return {name: max(count, options.min_count or 1) for name, count in counts.items()}


def mine_class_rules(
    workspace: Workspace, examples: Examples, overview: Overview, options: ClassifyOptions
) -> ClassRules:
    counts = _least_counts(workspace, examples, options, overview.baskets)
    longest = options.max_length or (_LONGEST if options.is_automatic else None)
    mining = replace(
        examples.options,
        min_support=None,
        min_count=min(counts.values()),
        class_support={name: Fraction(count, overview.baskets) for name, count in counts.items()},
        max_length=longest,
        # A rule that is no more confident than a simpler one can never come first.
        min_improvement=Fraction(0),
    )
    named = names_in(class_support=mining.class_support, exclude=mining.exclude)
    coded = code_baskets(workspace, examples.training, overview, mining, named)
    budget = _Budget(workspace, coded.items, longest) if longest and options.is_automatic else None
    frequent = LevelLoop(coded, mining, narrow=budget).run()
    if budget:
        frequent = replace(
            frequent, itemsets=workspace.subquery("levels/without_extras", levels=budget.levels)
        )
    answer = answer_from(coded, frequent, mining)
    workspace = answer.workspace
    rules = workspace.table("classify/rules.reliable", rules=answer.rules) if budget else answer.rules
    lookups = workspace.table("results/lookups") if workspace.dialect.indexes_lists_cheaply else None
    ranked = workspace.table("classify/rules.ranked", rules=rules, lookups=lookups, classes=examples.classes)
    workspace.drop(coded.baskets, answer.lattice.table, answer.rules)
    figures = {
        "min_counts": counts,
        "max_length": longest,
        **({"extended": budget.extended} if budget else {}),
    }
    return ClassRules(ranked, {"class_rules": ranked.rows, **figures})
