"""Publishing and writing refuse whatever could cost a user a table or a file."""

import logging
import os
from unittest.mock import patch

import pytest

import basketsql
from basketsql import InputError
from basketsql.publishing.safe_files import replacing
from tests.helpers import mine_t, store


@pytest.fixture
def published(con):
    store(con, ["pq", "pq"])
    mine_t(con, into="a", findings=False).close()
    return con


def test_a_run_that_a_newer_release_added_is_not_published_over(published):
    published.execute("UPDATE a_runs SET format_version = 2")
    with pytest.raises(InputError, match="a_runs was made by a newer basketsql"):
        mine_t(published, into="a")


def test_a_view_is_a_users_even_with_our_comment(published):
    published.execute("ALTER TABLE a_rules RENAME TO kept; CREATE VIEW a_rules AS FROM kept")
    published.execute("COMMENT ON VIEW a_rules IS 'Made by basketsql, format 1. Holds rules.'")
    with pytest.raises(InputError, match="a_rules exists and basketsql did not make it"):
        mine_t(published, into="a")


def test_where_comments_were_lost_a_table_without_our_columns_is_a_users(published):
    published.execute(
        "COMMENT ON TABLE a_runs IS NULL; CREATE OR REPLACE TABLE a_rules AS SELECT 'x' AS rule"
    )
    with pytest.raises(InputError, match="a_rules exists and basketsql did not make it"):
        mine_t(published, into="a")


def test_a_name_that_is_taken_during_the_run_is_not_published_over(con, caplog):
    def take_the_name(record):
        if record.getMessage().startswith("level 1"):
            con.cursor().execute("CREATE TABLE a_rules AS SELECT 42 AS precious")
        return True

    store(con, ["pq", "pq"])
    with (
        caplog.at_level("INFO", "basketsql"),
        patch.object(logging.getLogger("basketsql"), "filters", [take_the_name]),
        pytest.raises(InputError, match="a_rules exists and basketsql did not make it"),
    ):
        mine_t(con, into="a", findings=False)
    assert con.table("a_rules").fetchall() == [(42,)]


def test_into_needs_every_part_of_a_name(con):
    store(con, ["pq", "pq"])
    with pytest.raises(InputError, match="into must be a name"):
        mine_t(con, into="main.")


def test_a_file_that_cannot_be_written_is_refused_with_the_cause(published, tmp_path):
    for path in (tmp_path, tmp_path / "missing" / "a.html"):
        with pytest.raises(InputError, match="must be a file in a folder that exists"):
            basketsql.report("a", db=published, output=path)
    # The tests may run as root, who can write anywhere.
    with patch.object(os, "access", return_value=False), pytest.raises(InputError, match="permission denied"):
        basketsql.report("a", db=published, output=tmp_path / "a.html")


def test_a_private_file_stays_private_when_it_is_replaced(published, tmp_path):
    path = tmp_path / "a.html"
    path.touch()
    path.chmod(0o600)
    before = path.stat().st_mode
    basketsql.report("a", db=published, output=path)
    assert (path.stat().st_mode, path.stat().st_size > 0) == (before, True)


def test_a_file_that_appears_while_ours_is_written_is_kept(tmp_path):
    path = tmp_path / "a.html"
    with (
        pytest.raises(InputError, match="holds something"),
        replacing("output", path, lambda _: False) as draft,
    ):
        draft.write_text("ours")
        path.write_text("precious")
    assert [each.read_text() for each in tmp_path.iterdir()] == ["precious"]
