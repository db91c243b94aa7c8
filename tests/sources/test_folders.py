"""Folders, globs and URLs: every current row is read, and no other."""

from pathlib import Path

import duckdb
import pytest

import basketsql
from basketsql import InputError
from basketsql.engines.duck.errors import translated
from tests.helpers import run_cli

LONG = {"basket": "b", "item": "i", "min_count": 1, "rules": False}
FORMATS = ["parquet", "csv", "json"]


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def saved(name, item, more=""):
    """A file of one basket. With no known extension it is Parquet."""
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    format = path.suffix[1:] if path.suffix[1:] in FORMATS else "parquet"
    duckdb.execute(f"COPY (SELECT '#{item}' AS b, '{item}' AS i {more}) TO '{name}' (FORMAT {format})")


def items(source, *columns, **options):
    with basketsql.mine(source, **{**LONG, "by": columns, **options}) as result:
        return sorted(result.items.select("item", *columns).fetchall())


@pytest.mark.parametrize("ending", [".parquet", "_0", ".csv", ".json"])
def test_a_folder_is_read_without_unfinished_work_and_markers(ending):
    for name in ("a", "deeper/b", "_temporary/0/c", ".staging/d", "deeper/_e", "~$f"):
        saved(f"_lake/s[1]/{name}{ending}", name[-1])
    Path("_lake/s[1]/_SUCCESS").write_text("{}")
    Path("_lake/s[1]/deeper_$folder$").touch()
    for source in ("_lake/s[1]", Path("_lake/s[1]"), "_lake", f"_lake/**/*{ending}"):
        assert items(source) == [("a",), ("b",)]


def test_hidden_names_are_read_where_they_are_asked_for():
    saved("s/_temporary/a.parquet", "a")
    for source in ("s/_temporary", "s/_temporary/*", "*/_temporary/*", "s/_t*/a.parquet"):
        assert items(source) == [("a",)]
    with pytest.raises(InputError, match="no file in s, except under names that start with _"):
        items("s")


def test_a_table_is_preferred_to_a_folder(con):
    saved("sales/a.parquet", "a")
    con.execute("CREATE TABLE sales AS SELECT 1 AS b, 't' AS i")
    assert (items("sales", db=con), items("sales/", db=con)) == ([("t",)], [("a",)])
    assert "read_parquet" not in basketsql.sql("sales", basket="b", item="i", max_length=2)


def test_no_file_of_another_format_is_passed_over():
    saved("s/a.parquet", "a")
    Path("s/b.orc").write_text("ORC")
    with pytest.raises(InputError, match=r"different formats, such as a\.parquet and b\.orc.*\*\.parquet"):
        items("s")


def test_an_output_never_joins_its_source():
    saved("s/a.parquet", "a")
    with pytest.raises(InputError, match="the next run would read it"):
        run_cli("mine", "s", "--basket=b", "--item=i", "--output=s/rules.parquet")


def test_sequences_reads_a_folder():
    saved("s/day=1/a.parquet", "a")
    saved("s/day=2/a.parquet", "b")
    with basketsql.sequences("s", customer="length(b)", time="day", item="i", min_count=1) as result:
        assert result.rules.select("rule").fetchall() == [("a => b",)]


@pytest.mark.parametrize("format", FORMATS)
def test_every_key_is_a_column_and_overwrites_none(format):
    saved(f"s/year=2024/store=1/_till=007/a.{format}", "a", ", 'north' AS store")
    saved(f"s/year=999/store=2/_till=a%2Fb+/a.{format}", "b", ", NULL::TEXT AS store")
    saved(f"s/year=__HIVE_DEFAULT_PARTITION__/store=3/a.{format}", "c", ", 'south' AS store")
    rows = [("a", 2024, "north", "007"), ("b", 999, None, "a/b+"), ("c", None, "south", None)]
    for source in ("s", f"s/**/*.{format}"):
        assert items(source, "year", "store", "_till") == rows
    assert items("s", where="year > 1000") == [("a",)]


@pytest.mark.parametrize("format", ["parquet", "csv"])
@pytest.mark.parametrize("holder", ["1", "3"])
def test_a_key_fills_in_for_just_the_files_that_lack_its_column(format, holder):
    saved(f"s[1]/store={holder}/a.{format}", "a", ", 'north' AS store")
    saved(f"s[1]/store=2/a.{format}", "b")
    assert items("s[1]", "store") == [("a", "north"), ("b", "2")]


def test_the_statement_has_the_keys_too(con):
    saved("s/day=2024-05-01/a.parquet", "a")
    saved("s/day=2024-06-01/a.parquet", "b")
    given = {"where": "month(day) = 5", "min_count": 1, "max_length": 1, "show": "itemsets"}
    assert con.sql(basketsql.sql("s/*/*.parquet", basket="b", item="i", **given)).fetchall()[0][0] == ["a"]


def test_a_folders_name_is_no_item_among_item_columns():
    saved("s/store=north/a.csv", "a")
    saved("s/store=south/a.csv", "b")
    assert items("s", layout="columns", item=None, header=True) == [("a",), ("b",)]


@pytest.mark.parametrize(
    ("record", "way"),
    [("_delta_log/0.json", "delta_scan"), ("metadata/v1.metadata.json", "iceberg_scan"), (".hoodie/1.json", "hudi_query")],
)  # fmt: skip
def test_the_files_of_a_table_format_are_refused(tmp_path, record, way):
    saved("lake/t/year=1/a.parquet", "a")
    saved(f"lake/t/{record}", "x")
    Path("link").symlink_to("lake/t/year=1")
    for source in ("lake", "lake/t", "lake/t/*/*.parquet", "lake/t/year=1/a.parquet", "link"):
        with pytest.raises(InputError, match="deleted or unfinished rows") as refusal:
            items(source)
        assert f"SELECT * FROM {way}('{tmp_path / 'lake/t'}'" in str(refusal.value)


def test_ducklakes_files_are_refused():
    saved("t/ducklake-0198f4ad-7c1e.parquet", "a")
    with pytest.raises(InputError, match=r"DuckLake.*attach its catalogue"):
        items("t")


@pytest.mark.parametrize("format", FORMATS)
def test_a_url_gets_a_select_that_works(tmp_path, format):
    saved(f"it.{format}", "007")
    with pytest.raises(InputError, match="through a SELECT") as refusal:
        basketsql.mine(f"file://{tmp_path}/it.{format}")
    assert items(str(refusal.value).partition("source: ")[2]) == [("007",)]


@pytest.mark.parametrize(
    ("url", "advice"),
    [
        ("s3://bucket/year=*/*.parquet", "read_parquet('s3://bucket/year=*/*.parquet')"),
        ("https://127.0.0.1/a.csv.gz?X-Amz-Signature=SECRET", "read_csv('URL', header"),
        ("https://SECRET@127.0.0.1/a.parquet", "read_parquet('URL')"),
        ("https://me:SE/CR?ET@127.0.0.1/a", "read_parquet('URL')"),
        ("https://127.0.0.1/a.xlsx?sig=SECRET", "download it first"),
        ("postgresql://me:SECRET@127.0.0.1/shop", "goes in db"),
    ],
)
def test_a_urls_secrets_are_never_quoted(url, advice):
    with pytest.raises(InputError) as refusal:
        basketsql.mine(url)
    assert (advice in str(refusal.value), "CR" in str(refusal.value)) == (True, False)


def test_duckdbs_own_errors_lose_a_urls_secrets():
    error = duckdb.IOException("IO Error: GET to 'https://SECRET@127.0.0.1/a.csv?sv=1&sig=SECRET' failed")
    assert str(translated(error)) == "GET to 'https://***@127.0.0.1/a.csv?***' failed"
