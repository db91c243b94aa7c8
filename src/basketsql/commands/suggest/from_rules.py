"""Offers each cart the items on the right of the rules whose left side it holds."""

from typing import Any

from basketsql.commands.mine.tables import PARENTS, RULES
from basketsql.commands.suggest import FROM_RULES, SuggestOptions
from basketsql.commands.suggest.carts import meanings, read_carts
from basketsql.core import strategy
from basketsql.results import Listing, Reader
from basketsql.workspace import Table, Workspace, parts_of


class RuleTree:
    """See suggest/rule_tree.sql."""

    def __init__(self, workspace: Workspace, rules: Table, codes: Table) -> None:
        self._workspace = workspace
        self._known = known = {"rules": rules, "codes": codes}
        paths = workspace.table("suggest/rule_tree.paths", **known)
        beginnings = workspace.table("suggest/rule_tree.beginnings", paths=paths)
        self._nodes = workspace.table("suggest/rule_tree.nodes", beginnings=beginnings)
        self._offers = workspace.table(
            "suggest/rule_tree.offers", paths=paths, beginnings=beginnings, **known
        )
        self._depth = workspace.row("suggest/rule_tree.depth", nodes=self._nodes)["depth"]
        workspace.drop(paths, beginnings)

    def _reached(self, contents: Table) -> list[Table]:
        reached: list[Table] = []
        while len(reached) < self._depth and (not reached or reached[-1].rows):
            known = {"contents": contents, "nodes": self._nodes, "above": reached[-1] if reached else None}
            reached.append(self._workspace.table("suggest/from_rules.reached", **known))
        return reached

    def picks(self, carts: Table, top: int | None) -> Table | None:
        workspace, picks = self._workspace, None
        for part in workspace.slices(carts, parts_of(carts.rows, strategy.CARTS_IN_SLICE)):
            contents = workspace.table("suggest/from_rules.contents", carts=carts, part=part)
            reached = self._reached(contents)
            picks = workspace.extend(
                picks,
                "suggest/from_rules.picks",
                reached=workspace.subquery("lib/relations.together", tables=reached),
                offers=self._offers,
                contents=contents,
                top=top,
                **self._known,
            )
            workspace.drop(contents, *reached)
        return picks


def suggest_from_rules(reader: Reader, given: Any, options: SuggestOptions) -> Listing:
    workspace = reader.workspace
    by = reader.segment_names(RULES)
    had_taxonomy = reader.latest_run("mine").options.get("taxonomy")
    parents = reader.table(PARENTS) if had_taxonomy and reader.has(PARENTS) else None
    if had_taxonomy and not parents:
        workspace.warn(
            f"{reader.name} has no table of parents, so a cart may be offered its own; publish it again"
        )
    carts = read_carts(reader, given, options, by, FROM_RULES.names())
    with reader.unchanging(), workspace.engine.tuned():
        named = meanings(reader, carts, parents, "frequent item")
        rules = workspace.table("suggest/rule_tree.rules", rules=reader.table(RULES), meanings=named, by=by)
        codes = workspace.table("suggest/rule_tree.codes", rules=rules, items=reader.items, segments=len(by))
    with workspace.engine.tuned():
        coded = workspace.table(
            "suggest/from_rules.carts",
            entries=carts.entries,
            meanings=named,
            codes=codes,
            keys=carts.keys,
            shared=carts.shared,
        )
        workspace.drop(carts.rows)
        picks = RuleTree(workspace, rules, codes).picks(coded, options.top)
    known = {"picks": picks, "carts": coded, "rules": rules, "codes": codes}
    select = workspace.subquery("suggest/from_rules.suggestions", by=by, key_names=carts.key_names, **known)
    carts_first = [*by, *filter(None, carts.key_names)]
    order = [*((name, False) for name in carts_first), ("confidence", True), ("lift", True), ("item", False)]
    return Listing(workspace, select, order, carts_first)
