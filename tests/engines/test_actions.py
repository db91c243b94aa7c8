"""`related`, `baskets` and `suggest` on servers."""

import pytest

import basketsql
from tests.commands.related.checks import LONG, check_baskets, check_related, check_suggestions
from tests.engines.conftest import baskets_table
from tests.helpers import records, run_cli


def test_related(server):
    check_related(2, server.db, server.load, in_parts=False)
    assert server.scratch() == []


@pytest.mark.parametrize("check", [check_baskets, check_suggestions])
def test_baskets_and_suggestions(server, check):
    for seed in (1, 5) if server.dialect == "postgres" else (5,):
        check(seed, server.db, server.load)
    assert server.scratch() == []


def test_published_lists_are_shown_and_complete_a_cart(server):
    table, db = server.load(baskets_table(["pq", "pq", "r", "r", "r"])), server.db
    basketsql.related(table, db=db, **LONG, into="boxes.a").close()
    assert [row["other"] for row in records(basketsql.show("boxes.a", db=db, item="p"))] == ["q", "r"]
    assert [row["item"] for row in records(basketsql.suggest("boxes.a", db=db, cart=["r", "p"]))] == ["q"]
    assert server.scratch() == []


def test_the_command_line_on_postgres(postgres, url, capsys):
    table = postgres.load(baskets_table(["pq", "pq", "p", "r"]))
    given = [table, "--db", url, "--basket=basket", "--item=item"]
    run_cli("related", *given, "--into=cli.a")
    run_cli("mine", *given, "--into=cli.b")
    for _ in range(2):
        run_cli("baskets", *given, "--holding=p", "--lacking=q", "--into=cli.c")
    assert "3 of 3 items with a list" in capsys.readouterr().out
    run_cli("suggest", "cli.b", "--db", url, "--cart=q", "--format=csv")
    assert capsys.readouterr().out.splitlines()[1].startswith("p,1.0,")
    assert postgres.run("SELECT * FROM cli.c_baskets") == [(2,)]
