"""Every itemset that a rule can mention, with its exact count."""

from dataclasses import dataclass
from itertools import count

from basketsql.core.coding import Coded
from basketsql.core.recounting import count_itemsets
from basketsql.declarations import MiningOptions
from basketsql.workspace import Sql, Table


@dataclass(frozen=True)
class Lattice:
    """Holds every subset of each itemset, and no two fingerprints alike, so a lookup cannot go wrong."""

    table: Table
    salt: int


def build_lattice(coded: Coded, frequent: Sql, options: MiningOptions, *, is_needed: bool) -> Lattice:
    workspace = coded.workspace.knowing(min_length=options.min_length)
    if not is_needed:
        frequent = workspace.subquery("lib/relations.select", relation=frequent, limit=0)
    missing = counts = None
    if options.rules and options.heads_differ:
        missing = workspace.table("rules/missing_sides", found=frequent)
        counts = count_itemsets(coded, missing)
    seek = bool(options.containing) and not options.containing_leads
    for salt in count():
        table = workspace.table(
            "rules/lattice", found=frequent, missing=missing, missing_counts=counts, seek=seek, salt=salt
        )
        if not table.rows or not workspace.row("rules/probes.collisions", lattice=table)["collisions"]:
            break
        workspace.drop(table)
    workspace.drop(missing, counts)
    return Lattice(table, salt)
