"""`demo`: build the demo warehouse and mine it."""

import os
from pathlib import Path
from typing import Any

from basketsql.api.mining import mine_on
from basketsql.errors import InputError
from basketsql.options.mining import MineOptions
from basketsql.results.kinds import MineResult
from basketsql.runs.run import running
from basketsql.runs.workspace import log
from basketsql.sqlgen.fragments import Sql
from basketsql.sqlgen.resources import ROOT

_OPTIONS: dict[str, Any] = {
    "basket": "order_id",
    "item": "product",
    "min_support": "0.2%",
    "min_confidence": 0.3,
}


def demo(db: str | os.PathLike[str] | None = None) -> MineResult:
    """Build a small grocer's warehouse, and mine its sales.

    db: A new DuckDB file to keep it in, with the rules published as mart.affinity. Left out, nothing is kept.
    """
    if db is not None and (not isinstance(db, str | os.PathLike) or "://" in str(db)):
        raise InputError("demo works only on DuckDB: db must name a new file")
    if db is not None and os.path.lexists(Path(db).expanduser()):
        raise InputError(f"{db} exists, and the demo never overwrites a file; choose a new name")
    options = MineOptions.parse({**_OPTIONS, "into": None if db is None else "mart.affinity"})
    with running("mine", "sales", db, options, create=True) as run:
        engine = run.workspace.duckdb("demo")
        for script in ("schema", "generate"):
            engine.run_script(Sql((ROOT / "warehouse" / f"{script}.sql").read_text(encoding="utf-8")))
        log.info("built the demo warehouse")
        return mine_on(run, "sales", options)
