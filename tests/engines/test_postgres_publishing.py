"""A rerun on PostgreSQL keeps what a user has hung on our tables, or is refused before it mines."""

from unittest.mock import patch

import pytest

import basketsql
from basketsql import EngineError, InputError
from basketsql.core.levels import LevelLoop
from basketsql.engines.postgres.schema import PostgresSchema
from tests.engines.servers import PASSWORD

pytestmark = pytest.mark.floor

LONG = {"basket": "basket", "item": "item"}
FUNCTION = "CREATE FUNCTION {t}_f() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RETURN NULL; END'; "


@pytest.fixture
def rerun(postgres, table):
    def run(db=postgres.db, **options):
        basketsql.mine(table, db=db, **LONG, into=table, **{"measures": "jaccard", **options}).close()

    run()
    return run


@pytest.fixture
def refused(postgres, table, rerun):
    def run(message, **options):
        before = postgres.run(f"SELECT * FROM {table}_rules")
        with (
            patch.object(LevelLoop, "run", side_effect=AssertionError("it mined")),
            pytest.raises(InputError, match=message),
        ):
            rerun(**options)
        assert postgres.run(f"SELECT * FROM {table}_rules") == before

    return run


@pytest.fixture
def writer(postgres, table, url, rerun):
    """The URL of a role that may refill the tables, but does not own them."""
    tables = ", ".join(
        name for (name,) in postgres.run(f"SELECT tablename FROM pg_tables WHERE tablename ~ '^{table}(_|$)'")
    )
    postgres.run(
        f"CREATE ROLE {table} LOGIN PASSWORD '{PASSWORD}'; GRANT SELECT, INSERT, DELETE ON {tables} TO {table}"
    )
    return url.replace("owner", table)


def test_rows_that_refer_to_rules_survive(postgres, table, refused):
    postgres.run(
        f"ALTER TABLE {table}_rules ADD UNIQUE (rule_id); "
        f"CREATE TABLE {table}_notes (id text REFERENCES {table}_rules (rule_id) ON DELETE CASCADE); "
        f"INSERT INTO {table}_notes SELECT rule_id FROM {table}_rules"
    )
    refused(f"foreign key .* of {table}_notes")
    assert postgres.run(f"SELECT count(*) FROM {table}_notes") == [(2,)]


@pytest.mark.parametrize(
    ("hung", "message"),
    [
        ("ALTER TABLE {t}_rules ADD approved boolean", "column approved"),
        ("CREATE TABLE {t}_kid () INHERITS ({t}_rules)", "child table"),
        (FUNCTION + "CREATE TRIGGER g BEFORE DELETE ON {t}_rules FOR EACH ROW EXECUTE FUNCTION {t}_f()", "trigger g"),
        (FUNCTION + "CREATE TRIGGER g BEFORE INSERT ON {t}_runs FOR EACH ROW EXECUTE FUNCTION {t}_f()", "trigger g"),
        ("CREATE RULE r AS ON DELETE TO {t}_items DO INSTEAD NOTHING", "rule r"),
        ("ALTER TABLE {t}_items REPLICA IDENTITY DEFAULT; CREATE PUBLICATION {t} FOR TABLE {t}_items", "replica identity"),
        ("ALTER TABLE {t}_runs ADD who int NOT NULL DEFAULT 1; ALTER TABLE {t}_runs ALTER who DROP DEFAULT", "column who"),
    ],
)  # fmt: skip
def test_what_a_refill_would_harm(postgres, table, refused, hung, message):
    postgres.run(hung.format(t=table))
    refused(message)


@pytest.mark.parametrize(
    ("hung", "named"),
    [
        ("CREATE VIEW {t}_v AS SELECT jaccard FROM {t}_rules", "the view"),
        ("CREATE INDEX ON {t}_rules ((jaccard * 2))", "index"),
        ("GRANT SELECT (jaccard) ON {t}_rules TO PUBLIC", "a grant"),
        ("COMMENT ON COLUMN {t}_rules.jaccard IS 'ours'", "a comment"),
        ("CREATE POLICY p ON {t}_rules USING (jaccard > 0)", "policy p"),
    ],
)
def test_what_depends_on_a_column_that_would_go(postgres, table, rerun, refused, hung, named):
    postgres.run(hung.format(t=table))
    rerun()
    refused(f"column jaccard .* {named}", measures=[])


def test_a_change_of_type_is_foreseen(postgres, table, refused):
    postgres.run(
        f"CREATE INDEX ON {table}_items (item); ALTER TABLE {table} ALTER item TYPE int USING ascii(item)"
    )
    refused("column item .* index")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("ALTER TABLE {t}_rules ENABLE ROW LEVEL SECURITY; CREATE POLICY r ON {t}_rules FOR SELECT USING (true); "
         "CREATE POLICY w ON {t}_rules FOR INSERT WITH CHECK (true)", "row-level security"),
        ("REVOKE DELETE ON {t}_pairs FROM {t}", "no DELETE right"),
        ("REVOKE INSERT ON {t}_runs FROM {t}", "no INSERT right"),
        ("ALTER ROLE {t} SET default_transaction_read_only = on", "read-only"),
    ],
)  # fmt: skip
def test_a_role_that_could_not_replace_the_rows(postgres, table, rerun, refused, writer, change, message):
    postgres.run(change.format(t=table))
    refused(message, db=writer)
    rerun()
    assert postgres.run(f"SELECT count(*) FROM {table}_rules") == [(2,)]


def test_only_the_owner_changes_columns(rerun, refused, writer):
    rerun(db=writer)
    refused("only its owner", db=writer, measures="cosine")


def test_what_is_hung_on_while_we_mine_is_found_too(postgres, table, url, rerun):
    real = LevelLoop.run

    def meanwhile(self):
        postgres.run(
            f"CREATE TABLE {table}_kid () INHERITS ({table}_rules); INSERT INTO {table}_kid DEFAULT VALUES"
        )
        return real(self)

    with patch.object(LevelLoop, "run", meanwhile), pytest.raises(InputError, match="child table"):
        rerun(db=url)
    assert postgres.run(f"SELECT count(*) FROM {table}_kid") == [(1,)]


def test_nothing_can_be_hung_on_between_the_check_and_the_refill(postgres, table, url, rerun):
    def meanwhile(*_):
        postgres.run(f"BEGIN; LOCK {table}_rules IN SHARE ROW EXCLUSIVE MODE NOWAIT")

    with patch.object(PostgresSchema, "publish", meanwhile), pytest.raises(EngineError, match="obtain lock"):
        rerun(db=url)


def test_the_log_of_runs_takes_columns_and_triggers(postgres, table, rerun):
    postgres.run(
        FUNCTION.format(t=table)
        + f"CREATE TRIGGER g AFTER INSERT ON {table}_runs EXECUTE FUNCTION {table}_f(); "
        f"ALTER TABLE {table}_runs ADD note text; UPDATE {table}_runs SET note = 'checked'"
    )
    rerun()
    assert postgres.run(f"SELECT note FROM {table}_runs ORDER BY finished_at") == [("checked",), (None,)]


def test_tables_restored_without_comments_get_them_back(postgres, table, rerun, writer):
    comments = f"SELECT relname, obj_description(oid) FROM pg_class WHERE relname ~ '^{table}_' ORDER BY 1"
    before = postgres.run(comments)
    for name, _ in before:
        postgres.run(f"COMMENT ON TABLE {name} IS NULL")
    rerun(db=writer)
    assert {comment for _, comment in postgres.run(comments)} == {None}
    rerun()
    assert postgres.run(comments) == before


def test_show_needs_no_right_to_write_and_holds_still(postgres, table, url, rerun, writer):
    postgres.run(f"ALTER ROLE {table} SET default_transaction_read_only = on")
    shown = [basketsql.show(table, db=db) for db in (writer, postgres.db)]
    companions = basketsql.show(table, db=writer, item="q")
    rerun(min_count=3)
    assert [list(each.df()["rule"]) for each in shown] == [["q => p", "p => q"]] * 2
    assert (list(companions.df()["other"]), postgres.scratch()) == (["p"], [])
