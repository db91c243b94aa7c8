"""Values reach the DuckDB that prints and exports them unchanged."""

import pytest

from basketsql.declarations.common_options import EngineOptions
from basketsql.engines import connected
from basketsql.results.listing import Listing
from basketsql.results.local_copy import on_duckdb
from basketsql.workspace.fragments import Sql

# A value as PostgreSQL, Spark and DuckDB write it.
VALUES = [
    ("TIMESTAMP '2025-01-02 10:00:00.123456'", "TIMESTAMP_NTZ '2025-01-02 10:00:00.123456'", "TIMESTAMP '2025-01-02 10:00:00.123456'"),
    ("TIMESTAMPTZ '2025-01-02 10:00:00.000001Z'", "TIMESTAMP_LTZ '2025-01-02 10:00:00.000001Z'", "TIMESTAMPTZ '2025-01-02 10:00:00.000001Z'"),
    ("DATE '0001-01-02'",) * 3,
    ("9223372036854775807",) * 3,
    ("12345678901234567890123.5",) * 2 + ("12345678901234567890123.5::DECIMAL(38, 1)",),
    ("0.000000000001",) * 2 + ("0.000000000001::DECIMAL(38, 12)",),
    *((f"'{n}'::float8", f"double('{n}')", f"'{n}'::DOUBLE") for n in ("NaN", "Infinity", "-Infinity", "0.30000000000000004", "5e-324")),
    ("decode('00ff5c', 'hex')", "X'00ff5c'", "unhex('00ff5c')"),
    ("'茶 \"007\"'::text", "'茶 \"007\"'", "'茶 \"007\"'"),
    ("NULL::date", "date(NULL)", "NULL::DATE"),
]  # fmt: skip


def assert_copied(server, given, expected):
    selected = ", ".join(f"{value} AS c{place}" for place, value in enumerate(given))
    with connected(server.db, EngineOptions()) as workspace:
        listing = Listing(workspace, Sql(f"(SELECT {selected})"), [("c0", False)])
        with on_duckdb(listing) as (local, _):
            same = ", ".join(
                f"c{n} IS NOT DISTINCT FROM {value} AND typeof(c{n}) = typeof({value}) AS c{n}"
                for n, value in enumerate(expected)
            )
            row = local.workspace.engine.fetch(Sql(f"SELECT {same} FROM {local.table}"))[0]
    assert [value for value, is_same in zip(given, row.values(), strict=True) if not is_same] == []


def test_every_type_alone_and_in_a_list(server, request):
    if server.dialect == "postgres":
        server.run("SET TimeZone = 'Asia/Kathmandu'; SET DateStyle = German; SET extra_float_digits = -3")
        place, listed = 0, "ARRAY[{}, NULL]"
    else:
        request.getfixturevalue("configure")({"session.timeZone": "Asia/Kathmandu", "ansi.enabled": "false"})
        place, listed = 1, "array({}, NULL)"
    given, expected = ([each[n] for each in VALUES] for n in (place, 2))
    assert_copied(
        server, [*given, *map(listed.format, given)], [*expected, *map("[{}, NULL]".format, expected)]
    )


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ("'infinity'::timestamptz", "'infinity'::TIMESTAMPTZ"),
        ("'0044-03-15 BC'::date", "'0044-03-15 BC'"),
        ("'Infinity'::numeric", "'Infinity'"),
    ],
)
def test_the_ends_of_a_range(postgres, given, expected):
    assert_copied(postgres, [given], [expected])
