"""Sources that look like files but need another reader. Each error gives the SELECT that reads one."""

import re
from collections.abc import Sequence
from pathlib import Path

from basketsql.errors import InputError
from basketsql.workspace import DUCKDB, Dialect

_STORES = ("s3", "s3a", "s3n", "gs", "gcs", "r2", "az", "azure", "abfss", "http", "https", "hf", "file")
# Left to guess these, DuckDB would read 007 as 7, and drop rows.
_AS_TEXT = "header = true, all_varchar = true, quote = '\"', escape = '\"', comment = '', skip = 0"
_TABLE_FORMATS = {
    "_delta_log": ("a Delta", "SELECT * FROM delta_scan({})"),
    "metadata/*.metadata.json*": ("an Iceberg", "SELECT * FROM iceberg_scan({})"),
    ".hoodie": ("a Hudi", "SELECT * FROM hudi_query({}, 'latest_state'), with Spark as db"),
}


def url_error(url: str, format: str | None, dialect: Dialect) -> InputError:
    if url.partition("://")[0].lower() not in _STORES:
        return InputError("source must be a table, a SELECT or a local file; a server's URL goes in db")
    if not dialect.reads_urls:
        return InputError("source is a URL; make a table or view over it in the database, and name that")
    if format not in ("parquet", "json", "csv", "tsv", None):
        return InputError("source is a URL, and this kind of file is read only from disk; download it first")
    # A password, a token or a signature follows or precedes one of these.
    is_private = bool(re.search(r"[@?#;&]", url))
    address = dialect.literal("URL" if is_private else url)
    call = {"json": f"read_json({address})", "parquet": f"read_parquet({address})"}.get(
        format or "parquet", f"read_csv({address}, {_AS_TEXT})"
    )
    note = ", with your address for URL" * is_private + ", if it is Parquet" * (format is None)
    return InputError(f"DuckDB reads a URL through a SELECT; give this as source{note}: SELECT * FROM {call}")


def refuse_tables(name: str, paths: Sequence[Path]) -> None:
    """These formats keep old files, and only their own records say which rows are still in the table."""
    stale = "whose files may hold deleted or unfinished rows"
    for folder in sorted({folder for each in {path.parent for path in paths} for folder in _upwards(each)}):
        for sign, (kind, select) in _TABLE_FORMATS.items():
            if any(folder.glob(sign)):
                way = select.format(DUCKDB.literal(str(folder)))
                raise InputError(f"{name} is in {kind} table, {stale}; give this as source: {way}")
    if any(re.match(r"ducklake-[0-9a-f]{8}-", path.name) for path in paths):
        raise InputError(
            f"{name} is in a DuckLake table, {stale}; attach its catalogue, and pass that connection as db"
        )


def _upwards(folder: Path) -> list[Path]:
    """A table's records are at its top, which a link may hide."""
    real = folder.resolve()
    return [real, *real.parents]
