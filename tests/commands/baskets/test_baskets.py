import shutil

import duckdb
import pytest

import basketsql
from basketsql import InputError
from tests.helpers import ROOT, records, run_cli, store

LONG = {"basket": "basket", "item": "item"}


def test_a_rules_items_give_as_many_baskets_as_its_count(shop):
    source = {"db": shop, "basket": "order_id", "item": "product", "taxonomy": "class", "where": "month = 1"}
    with basketsql.mine("sales", **source, max_length=3, min_support=0.03, findings=False) as result:
        rules = records(result.rules)
    for rule in rules[:: len(rules) // 3]:
        with basketsql.baskets("sales", **source, holding=rule["antecedent"] + rule["consequent"]) as found:
            assert (found.baskets.columns, len(found.baskets.fetchall())) == (["order_id"], rule["count"])


def test_a_job_file_of_mine_gives_the_source_and_keeps_its_outputs(shop, tmp_path, monkeypatch, capsys):
    shutil.copy(shop, tmp_path)
    monkeypatch.chdir(tmp_path)
    run_cli("baskets", "--config", ROOT / "warehouse/nightly.toml", "--holding=nori", "--lacking=wasabi")
    header, _, first, *_ = capsys.readouterr().out.splitlines()
    assert (header.split(), first.split()[0]) == (["region", "order_id"], "Coast")
    assert [path.name for path in tmp_path.iterdir()] == ["shop.duckdb"]
    with duckdb.connect("shop.duckdb") as con:
        assert con.sql("FROM duckdb_tables() WHERE table_name LIKE 'nightly%'").fetchall() == []


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "name an item"),
        ({"holding": ["tea", "jamm"]}, "holding: no item matches 'jamm'.*jam"),
        ({"holding": "tea", "lacking": "ink"}, "lacking: no item matches 'ink'"),
        ({"holding": "tea", "lacking": "tea"}, "in both holding and lacking"),
        ({"holding": "tea", "item_where": "false"}, "no item matches 'tea'"),
    ],
)
def test_an_item_that_matches_nothing_is_an_error(con, options, message):
    store(con, [["tea", "jam"]])
    with pytest.raises(InputError, match=message):
        basketsql.baskets("t", db=con, **LONG, **options)


def test_a_file_without_keys_gives_its_rows(tmp_path):
    (tmp_path / "t.txt").write_text("p,q\np\np,q,r\n")
    with basketsql.baskets(tmp_path / "t.txt", layout="lines", holding=["p", "q"]) as result:
        assert records(result.baskets) == [{"row": 1}, {"row": 3}]


def test_output_replaces_only_its_own_kind_of_file(tmp_path):
    (tmp_path / "t.csv").write_text("basket,item\n1,p\n1,q\n2,p\n")
    given = [tmp_path / "t.csv", "--basket=basket", "--item=item", "--output", tmp_path / "out.csv"]
    for _ in range(2):
        run_cli("baskets", *given, "--lacking=q")
    assert (tmp_path / "out.csv").read_text().split() == ["basket", "2"]
    with pytest.raises(InputError, match="holds something"):
        run_cli("mine", *given, "--by=basket")


def test_publishing_again_keeps_a_users_column_safe(con):
    store(con, ["pq", "p"])
    for lacking in ("q", None):
        basketsql.baskets(
            "t", db=con, **LONG, holding="p", lacking=lacking, customer="basket", into="a"
        ).close()
    assert basketsql.show("a", db=con).fetchall() == [(0,), (1,)]
    assert basketsql.show("a", db=con, show="customers").fetchall() == [(0, 1), (1, 1)]
    con.execute("ALTER TABLE a_baskets ADD COLUMN called BOOLEAN")
    with pytest.raises(InputError, match="the column called"):
        basketsql.baskets("t", db=con, **LONG, holding="p", into="a")


def test_rows_keep_their_numbers_under_a_filter(tmp_path):
    (tmp_path / "t.csv").write_text("who,p,q\nx,1,0\ny,1,0\nx,0,1\n")
    (tmp_path / "s.csv").write_text("who,items\nx,p\ny,p\nx,p;q\n")
    for name, layout in [("t", {"layout": "onehot", "drop": "who"}), ("s", {"item": "items", "split": ";"})]:
        with basketsql.baskets(tmp_path / f"{name}.csv", **layout, where="who = 'x'", holding="q") as result:
            assert records(result.baskets) == [{"row": 3}]
    with pytest.raises(InputError, match="basket is required"):
        basketsql.baskets(tmp_path / "s.csv", item="items", holding="p")


def test_what_a_result_cannot_answer_is_an_error(con):
    store(con, ["pq"])
    with basketsql.baskets("t", db=con, **LONG, holding="p", customer="item") as result:
        assert "more than one customer" in result.summary["warnings"][0]
    basketsql.baskets("t", db=con, **LONG, holding="p", into="a").close()
    with pytest.raises(InputError, match="for a run without customer"):
        basketsql.show("a", db=con, show="customers")
    for ask in (
        lambda: basketsql.show("a", db=con, item="p"),
        lambda: basketsql.suggest("a", db=con, cart="p"),
    ):
        with pytest.raises(InputError, match="of mine or of related, not one of baskets"):
            ask()
