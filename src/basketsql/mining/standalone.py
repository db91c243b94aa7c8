"""Mining as one statement. It cannot look at the data, so it takes the strategy that suits most."""

from typing import Any

from basketsql.engines.base import Column
from basketsql.mining.coding import Bans
from basketsql.mining.evidence import Ledger
from basketsql.mining.named_items import names_in
from basketsql.options.mining import MineOptions
from basketsql.results.listing import order_of
from basketsql.runs.workspace import WHOLE
from basketsql.sources.layouts import plain_layout
from basketsql.sqlgen.chain import Chain
from basketsql.sqlgen.fragments import Sql

# A column whose type is known only when the statement runs.
UNKNOWN = Column("", Sql(""), "other")
_WORDS = 4
_PLAIN: dict[str, Any] = {
    **dict.fromkeys(["is_merged", "set_aside", "heads_differ", "has_ids", "keep_keys", "seek"], False),
    **dict.fromkeys(["bounds", "missing", "evidence", "expected", "with_extras", "lookups"], None),
    **{"part": WHOLE, "blocks": WHOLE, "words": _WORDS, "offset": 0, "salt": 0},
    **{"bans": Bans(), "ledger": Ledger()},
}


class _Steps:
    """A chain that passes each step everything made so far."""

    def __init__(
        self, chain: Chain, rows: Sql, own_items: Sql, keys: int, item: Column, options: MineOptions
    ) -> None:
        self.chain = chain
        extras = (Sql("label"),) if options.label else ()
        layout = plain_layout(chain, rows, own_items, keys, extras, item)
        self.known: dict[str, Any] = {**_PLAIN, "options": options, "layout": layout}
        self.known["dialect"] = chain.dialect.name

    def add(self, name: str, step: str, hint: str = "", /, **parameters: Any) -> Sql:
        table = self.known[name] = self.chain.table(step, hint or name, **{**self.known, **parameters})
        return table

    def inline(self, step: str, /, **parameters: Any) -> Sql:
        return self.chain.subquery(step, **{**self.known, **parameters})

    def count_baskets(self) -> None:
        self.add("segments", "baskets/segments")
        if self.chain.dialect.name == "duckdb":
            self.add("segments", "standalone/checked_keys", "checked_keys")

    def list_baskets(self) -> None:
        step = "standalone/listed" if self.chain.dialect.name == "duckdb" else "baskets/listed"
        self.add("baskets", step, entries=self.inline("baskets/coded_entries"))

    def number_baskets(self) -> None:
        suffixes = self.inline("levels/suffixes", pairs=None, items=None)
        self.add("positions", "levels/head_positions", suffixes=suffixes)

    def build_lattice(self) -> None:
        self.add("lattice", "rules/lattice", "fingerprints")
        self.add("lattice", "standalone/checked_lattice")

    def finish(self, show: str, *, is_recursive: bool = False) -> Sql:
        self.add("names", "baskets/names", has_labels=bool(self.known["options"].label))
        self.known["items"] = self.known["codes"]
        if self.chain.dialect.name == "duckdb":
            self.add("lookups", "results/lookups")
        table = self.add("result", f"results/{show}", plain=self.known["found"])
        order = order_of(self.chain.dialect, show)
        if self.chain.dialect.name == "duckdb":
            # Ties fall the same way under any default_collation.
            order = [(Sql('"rule" COLLATE "C"') if key == '"rule"' else key, down) for key, down in order]
        final = self.chain.render("output/listed", table=table, order=order)
        return self.chain.statement(final, is_recursive=is_recursive)


def _levels(steps: _Steps, longest: int, options: MineOptions) -> None:
    steps.list_baskets()
    steps.number_baskets()
    steps.add("items", "baskets/items")
    levels = {1: steps.add("level", "levels/first", "level_1")}
    for k in range(2, longest + 1):
        if k == 2:
            every_head = {"first": 1, "last": 2**31 - 1, "min_count": options.count_floor}
            counts = steps.inline("levels/pairs", suffixes=steps.known["positions"], **every_head)
        else:
            steps.add("candidates", "levels/candidates", f"candidates_{k}", k=k)
            needed = steps.inline("levels/parents", k=k - 1)
            if k == 3:
                steps.add(
                    "bitmaps",
                    "levels/packed",
                    "bitmaps_2",
                    held=steps.inline("levels/pairs_held", needed=needed),
                )
            else:
                steps.add("bitmaps", "levels/bitmaps", f"bitmaps_{k - 1}", needed=needed)
            counts = steps.inline("levels/count")
        levels[k] = steps.add("level", "levels/frequent", f"level_{k}", k=k, counts=counts)
    steps.add("found", "levels/plain", levels=levels)


def _levels_read_once(steps: _Steps, longest: int) -> None:
    entries = steps.inline("baskets/coded_entries")
    levels = [
        steps.add("occurrences", "standalone/occurrences", f"level_{k}", k=k, entries=entries)
        for k in range(1, longest + 1)
    ]
    steps.add("found", "standalone/found", levels=levels)


def _confident(steps: _Steps, longest: int, options: MineOptions) -> Sql:
    given = {
        "found": steps.known["lattice"],
        "min_confidence": options.min_confidence,
        "right_is_limited": False,
        "limit": None,
    }
    sizes = range(1, max(1, min(longest - 1, options.max_consequent or longest)) + 1)
    rounds = [
        steps.add("shorter", "rules/consequents", f"consequents_{size}", size=size, **given) for size in sizes
    ]
    return steps.inline("together", tables=rounds)


def _excluded(steps: _Steps, texts: tuple[str, ...], item: Column) -> Sql:
    if not item.type:
        return steps.add("excluded", "standalone/excluded", exclude=texts)
    return steps.add(
        "excluded", "baskets/named_items", given=names_in(exclude=texts), item_column=item, class_column=None
    )


def plain_rows(chain: Chain, rows: Sql, columns: dict[Sql, Column], hint: str = "rows") -> Sql:
    return chain.table("standalone/plain_rows", hint, rows=rows, columns=columns, dialect=chain.dialect.name)


def to_length(
    chain: Chain, rows: Sql, own_items: Sql, keys: int, item: Column, options: MineOptions, show: str
) -> Sql:
    """The steps of `mine`, written out for each level up to max_length."""
    assert options.max_length
    steps = _Steps(chain, rows, own_items, keys, item, options)
    steps.count_baskets()
    steps.add("counts", "baskets/item_counts", exact=False)
    named = _excluded(steps, options.exclude, item) if options.exclude else None
    steps.add(
        "codes", "baskets/codes", named=named, roles=["exclude"] if named else [], containing_leads=False
    )
    # See dialects/spark/standalone/occurrences.sql.
    inlines_steps = chain.dialect.name == "spark"
    if inlines_steps:
        _levels_read_once(steps, options.max_length)
    else:
        _levels(steps, options.max_length, options)
    if show == "rules":
        steps.build_lattice()
        confident = (
            steps.inline("standalone/splits")
            if inlines_steps
            else _confident(steps, options.max_length, options)
        )
        steps.add(
            "rules", "rules/passing", confident=confident, min_lift=options.min_lift, left_is_limited=False
        )
    return steps.finish(show)


def to_any_length(chain: Chain, show: str) -> Sql:
    """A macro's body: its thresholds are known only when it runs, so its levels recurse."""
    given = chain.subquery("standalone/macro_rows")
    rows = plain_rows(chain, given, {Sql("key_1"): UNKNOWN, Sql("item"): UNKNOWN})
    steps = _Steps(chain, rows, rows, 1, UNKNOWN, MineOptions())
    steps.known |= {"has_rules": show == "rules", "defaults": MineOptions()}
    steps.count_baskets()
    steps.add("thresholds", "standalone/macro_thresholds")
    steps.add("counts", "baskets/item_counts", exact=True)
    steps.add("codes", "standalone/macro_codes")
    steps.list_baskets()
    steps.add("baskets", "standalone/macro_checked_baskets", "checked_baskets")
    steps.number_baskets()
    for name in ("pair_counts", "pairs", "levels", "compact"):
        steps.add(name, f"standalone/macro_{name}")
    steps.add("compact", "standalone/macro_checked_compact", "checked_compact")
    for name in ("expanded", "found"):
        steps.add(name, f"standalone/macro_{name}")
    if show == "rules":
        steps.build_lattice()
        steps.add("grown", "standalone/macro_rules")
        confident = steps.inline("standalone/macro_confident")
        steps.add("rules", "rules/passing", confident=confident, min_lift=None, left_is_limited=False)
    return steps.finish(show, is_recursive=True)
