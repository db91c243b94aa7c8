"""Offers each cart the items on the right of the rules whose left side it holds."""

from typing import Any

from basketsql.commands.mine.tables import PARENTS, RULES
from basketsql.commands.suggest import FROM_RULES, SuggestOptions
from basketsql.commands.suggest.carts import meanings, read_carts
from basketsql.core import strategy
from basketsql.results import STRONGEST, Listing, Reader
from basketsql.workspace import Table, Workspace, parts_of

_FEW_ITEMS = 100


def _picks(workspace: Workspace, carts: Table) -> Table | None:
    """Walks each cart down a tree of the rules' left sides; see suggest/rule_tree.sql."""
    paths = workspace.table("suggest/rule_tree.paths")
    beginnings = workspace.table("suggest/rule_tree.beginnings", paths=paths)
    workspace = workspace.knowing(nodes=workspace.table("suggest/rule_tree.nodes", beginnings=beginnings))
    offers = workspace.table("suggest/rule_tree.offers", paths=paths, beginnings=beginnings)
    depth, picks = workspace.row("suggest/rule_tree.depth")["depth"], None
    workspace.drop(paths, beginnings)
    for part in workspace.slices(carts, parts_of(carts.rows, strategy.CARTS_IN_SLICE)):
        contents = workspace.table("suggest/from_rules.contents", carts=carts, part=part)
        levels: list[Table] = []
        while len(levels) < depth and (not levels or levels[-1].rows):
            above = levels[-1] if levels else None
            levels.append(workspace.table("suggest/from_rules.reached", contents=contents, above=above))
        reached = workspace.subquery("lib/relations.together", tables=levels)
        picks = workspace.extend(
            picks, "suggest/from_rules.picks", reached=reached, offers=offers, contents=contents
        )
        workspace.drop(contents, *levels)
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
    with carts.tuned(workspace):
        with reader.unchanging():
            named = meanings(reader, carts, parents, "frequent item")
            known = {
                "rules": reader.table(RULES),
                "meanings": named,
                "by": by,
                "are_few": named.rows <= _FEW_ITEMS,
            }
            rules = workspace.table("suggest/rule_tree.rules", **known)
            codes = workspace.table(
                "suggest/rule_tree.codes", rules=rules, items=reader.items, segments=len(by)
            )
        workspace = workspace.knowing(rules=rules, codes=codes, top=options.top, by=by, **carts.known)
        coded = workspace.table("suggest/from_rules.carts", meanings=named)
        workspace.drop(carts.rows)
        picks = _picks(workspace, coded)
    select = workspace.subquery("suggest/from_rules.suggestions", picks=picks, carts=coded)
    carts_first = [*by, *filter(None, carts.key_names)]
    order = [*((name, False) for name in carts_first), STRONGEST, ("lift", True), ("item", False)]
    return Listing(workspace, select, order, carts_first)
