"""No session setting changes an answer, and the user's own SQL keeps its meaning."""

import random

import pyarrow
import pytest

import basketsql
from basketsql import InputError
from tests.cases import GROUPS, VARIANTS, check_against_oracle
from tests.commands.related.checks import LONG
from tests.helpers import baskets_table, digest, records

AWKWARD_POSTGRES = {
    "DateStyle": "German",
    "IntervalStyle": "sql_standard",
    "TimeZone": "Asia/Kathmandu",
    "array_nulls": "off",
    "backslash_quote": "off",
    "bytea_output": "escape",
    "client_encoding": "LATIN1",
    "default_transaction_deferrable": "on",
    "default_transaction_isolation": "serializable",
    "enable_hashagg": "off",
    "enable_hashjoin": "off",
    "extra_float_digits": "-15",
    "quote_all_identifiers": "on",
    "row_security": "off",
    "standard_conforming_strings": "off",
    "transform_null_equals": "on",
    "xmloption": "document",
}
AWKWARD_SPARK = {
    **dict.fromkeys(
        [
            "ansi.doubleQuotedIdentifiers",
            "ansi.enforceReservedKeywords",
            "ansi.relationPrecedence",
            "caseSensitive",
            "datetime.java8API.enabled",
            "function.concatBinaryAsString",
            "legacy.castComplexTypesToString.enabled",
            "legacy.createEmptyCollectionUsingStringType",
            "legacy.createHiveTableByDefault",
            "legacy.exponentLiteralAsDecimal.enabled",
            "legacy.interval.enabled",
            "legacy.keepCommandOutputSchema",
            "legacy.parser.havingWithoutGroupByAsWhere",
            "legacy.setopsPrecedence.enabled",
            "legacy.typeCoercion.datetimeToString.enabled",
            "parser.escapedStringLiterals",
        ],
        "true",
    ),
    **dict.fromkeys(
        [
            "decimalOperations.allowPrecisionLoss",
            "defaultColumn.useNullsForMissingDefaultValues",
            "groupByAliases",
            "jsonGenerator.ignoreNullFields",
            "lateralColumnAlias.enableImplicitResolution",
            "legacy.followThreeValuedLogicInArrayExists",
            "legacy.literal.pickMinimumPrecision",
        ],
        "false",
    ),
    "legacy.ctePrecedencePolicy": "LEGACY",
    "legacy.timeParserPolicy": "LEGACY",
    "session.timeZone": "Asia/Kathmandu",
    "storeAssignmentPolicy": "STRICT",
    "timestampType": "TIMESTAMP_NTZ",
}
NAMES = ["Ben's", "a\\b", "${spark.app.name}", "茶"]


def unsettle(postgres):
    postgres.run("; ".join(f"SET {name} = '{value}'" for name, value in AWKWARD_POSTGRES.items()))


@pytest.mark.parametrize("seed", range(100, 108))
def test_the_oracle_on_an_awkward_postgres(postgres, seed):
    unsettle(postgres)
    before = postgres.run("SHOW ALL")
    check_against_oracle(
        postgres,
        seed,
        GROUPS[seed - 100] if seed < 105 else random.Random(seed).sample(list(VARIANTS), 3),
        127,
    )
    assert postgres.run("SHOW ALL") == before


def test_the_oracle_on_an_awkward_spark(spark, configure):
    configure(AWKWARD_SPARK)
    check_against_oracle(spark, 1, ["by", "taxonomy", "value"], 127)


def test_awkward_text_is_mined_published_and_found(server, duck, request):
    table = pyarrow.table({"words": ["\\E.".join(NAMES)] * 2})
    options = {"item": "words", "split": "\\E.", "exclude": NAMES[1], "antecedent": [NAMES[0], *NAMES[2:]]}
    name = server.load(table)
    if server.dialect == "postgres":
        unsettle(server)
    else:
        request.getfixturevalue("configure")(
            AWKWARD_SPARK | {"ansi.enabled": "false", "sources.default": "csv"}
        )
    basketsql.mine(name, db=server.db, **options, max_length=2, into=name).close()
    expected = basketsql.mine(duck.load(table), db=duck.db, **options, max_length=2)
    assert [(row["rule_id"], row["rule"]) for row in records(basketsql.show(name, db=server.db))] == [
        row[:2] for row in expected.rules.fetchall()
    ]
    assert len(records(basketsql.show(name, db=server.db, item=NAMES[0]))) == 2


@pytest.mark.parametrize(
    ("type", "value"),
    [
        ("timestamptz", "2025-01-02 10:00:00.25+00"),
        ("date", "2025-01-02"),
        ("float8", "0.123456789"),
        ("interval", "1 day 02:00:00"),
        ("bytea", "\\x41"),
    ],
)
def test_labels_on_an_awkward_postgres(postgres, type, value):
    postgres.run(f"CREATE TEMP TABLE typed AS SELECT 1 AS basket, '{value}'::{type} AS item")
    unsettle(postgres)
    with basketsql.mine("pg_temp.typed", db=postgres.db, **LONG, min_count=1) as result:
        assert [row["label"] for row in records(result.items)] == [value]


@pytest.mark.parametrize("from_url", [False, True])
def test_a_users_sql_means_what_it_does_in_their_session(postgres, url, from_url):
    table = postgres.load(baskets_table(["p"]))
    postgres.run(f"ALTER TABLE {table} ADD at timestamptz DEFAULT '2025-01-02 23:00:00+00'")
    unsettle(postgres)
    db = f"{url}?options=-cDateStyle%3DGerman%20-cTimeZone%3DAsia/Kathmandu" if from_url else postgres.db
    options = {"by": "at::date AS day", "where": "at::date::text = '03.01.2025'", "min_count": 1}
    with basketsql.mine(table, db=db, **LONG, **options) as result:
        assert [str(row["day"]) for row in records(result.items)] == ["2025-01-03"]


def test_zoned_items_and_days_in_the_sessions_zone(server, duck, request):
    # In New York, both are half past one.
    times = ["2025-11-02 05:30:00+00", "2025-11-02 06:30:00.25+00"]
    rows = (
        "SELECT 1 AS basket, CAST(written AS {0}) AS item, CAST('2025-01-02 01:00:00+00' AS {0}) AS sold "
        f"FROM (VALUES ('{times[0]}'), ('{times[1]}')) AS v (written)"
    )
    if server.dialect == "postgres":
        server.run("SET TimeZone = 'America/New_York'")
    else:
        request.getfixturevalue("configure")({"session.timeZone": "America/New_York"})
    source = rows.format("timestamptz" if server.dialect == "postgres" else "timestamp")
    options = {**LONG, "min_count": 1, "max_length": 2, "by": "sold::date AS day"}
    with basketsql.mine(source, db=server.db, **options) as result:
        found = {(str(row["day"]), row["rule"], row["rule_id"]) for row in records(result.rules)}
    duck.run("SET TimeZone = 'America/Chicago'")
    expected = basketsql.mine(rows.format("timestamptz"), db=duck.db, **options).rules
    assert found == set(expected.select("day::text, rule, rule_id").fetchall())
    assert {each[:2] for each in found} == {
        ("2025-01-01", " => ".join(pair)) for pair in (times, times[::-1])
    }


def test_keys_group_by_their_collation_and_items_by_their_bytes(server):
    blind = "UTF8_LCASE"
    if server.dialect == "postgres":
        blind = "blind"
        server.run(
            "CREATE COLLATION blind (provider = icu, locale = 'und-u-ks-level2', deterministic = false)"
        )
    source = (
        f"SELECT b COLLATE {blind} AS basket, i COLLATE {blind} AS item, c COLLATE {blind} AS buyer "
        "FROM (VALUES ('a', 'x', 'k'), ('A', 'X', 'k'), ('b', 'x', 'K')) AS v (b, i, c)"
    )
    options = {**LONG, "customer": "buyer", "min_count": 1, "max_length": 1, "rules": False}
    with basketsql.mine(source, db=server.db, **options) as result:
        found = {tuple(row["items"]): (row["count"], row["customers"]) for row in records(result.itemsets)}
    assert (result.summary["baskets"], found) == (2, {("x",): (2, 1), ("X",): (1, 1)})


@pytest.mark.parametrize("item", ["i::numeric", "i::numeric(5, 1)", "ARRAY[i::numeric]"])
def test_nan_in_a_numeric_is_no_item(postgres, item):
    source = "SELECT * FROM (VALUES (1, '1.5'), (1, 'NaN'), (2, 'NaN')) AS v (basket, i)"
    found = digest(basketsql.mine(source, db=postgres.db, basket="basket", item=item, min_count=1))
    assert (found.itemsets, found.summary["baskets"]) == ({"1.5": 1}, 2)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("crossJoin.enabled", "false"),
        ("groupByOrdinal", "false"),
        ("orderByOrdinal", "false"),
        ("parser.quotedRegexColumnNames", "true"),
    ],
)
def test_spark_without_a_part_of_sql_is_refused(spark, configure, name, value):
    configure({name: value})
    with pytest.raises(InputError, match=f"{name} must be"):
        basketsql.mine("SELECT 1 AS basket, 1 AS item", db=spark.db, **LONG)
