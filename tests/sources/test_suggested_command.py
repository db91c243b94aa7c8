"""The command that ends the error of a command with no columns can be pasted, and reads the source rightly."""

import csv
import json
import random
import shlex
from datetime import date, timedelta
from pathlib import Path

import duckdb
import pandas
import pyarrow
import pytest

import basketsql
from basketsql import InputError
from tests.helpers import records, run_cli
from tests.sources.shops import chain, neutral
from tests.sources.test_field_formats import in_a_folder, saved  # noqa: F401


def refusal(*arguments):
    with pytest.raises(InputError) as raised:
        run_cli(*arguments)
    return str(raised.value)


def suggested(*arguments):
    return shlex.split(refusal(*arguments).partition("try: basketsql ")[2])


def summary(command, *more):
    run_cli(*command, *more, "--summary=s.json", "--limit=1")
    return json.loads(Path("s.json").read_text())


def pasted(source):
    return summary(suggested("mine", source), "--max-length=1", "--min-count=1")


def options_of(command, names=None):
    """The flags, with the names that the columns had before they were made neutral."""
    found = {}
    for flag, value in zip(command[2::2], command[3::2], strict=True):
        words = " ".join((names or {}).get(word, word) for word in value.split(" "))
        found[flag[2:]] = " ".join(sorted([*found.get(flag[2:], "").split(), words]))
    return found


def written(rows):
    with Path("t.csv").open("w", newline="") as file:
        csv.writer(file).writerows([rows[0].keys(), *(row.values() for row in rows)])
    return "t.csv"


@pytest.mark.parametrize("order", ["as sold", "by item", "none"])
@pytest.mark.parametrize(
    ("restarts", "key"),
    [("", "receipt"), ("day", "day receipt"), ("store", "receipt store"), ("day store", "day receipt store")],
)
def test_values_alone_give_the_whole_key_and_the_other_columns(restarts, key, order):
    rows, names = neutral(chain(restarts, order), seed=len(restarts + order))
    assert options_of(suggested("mine", written(rows)), names) == {
        "basket": key,
        "item": "code",
        "label": "name",
        "customer": "customer",
        "value": "units * price",
        "time": "day",
        "where": "units > 0",
    }


def test_a_lines_total_is_the_value_and_a_price_alone_is_none():
    rows = [
        row | {"total": round(row["units"] * row["price"], 2), "tray": 1 + (n % 9 == 0)}
        for n, row in enumerate(chain())
    ]
    rows = [row for row in rows if row["units"] > 0]
    for kept, value in [(rows[0], "total"), (("receipt", "day", "code", "price"), None)]:
        table, names = neutral([{name: row[name] for name in kept} for row in rows])
        assert options_of(suggested("mine", written(table)), names).get("value") == value


@pytest.mark.parametrize(
    ("text", "options", "baskets"),
    [
        (
            "no,date,product/1,2024-05-01,tea/1,2024-05-01,jam/2,2024-05-01,egg/1,2024-05-02,ham/1,2024-05-02,bun",
            "--basket no --basket date --item product --time date",
            3,
        ),
        ("c1,c2,c3/A,1,tea/A,1,jam/A,2,egg/B,1,ham/B,1,bun", "--basket c2 --basket c1 --item c3", 3),
        ("c1,c2,c3/1,tea,1/1,jam,2/2,tea,1/2,egg,1/3,jam,-1", "--basket c1 --item c2 --where 'c3 > 0'", 2),
        ("c1,c2,c3/1,p,2.55/1,q,#REF!/2,p,2.15/2,q,1.25/3,q,0.35", "--basket c1 --item c2", 3),
        ('"tea,jam"/"tea,jam,egg"/"egg,tea"', "--no-header --item column1 --split ,", 3),
        ("c1,c2,c3/7,101,1/9,205,1/9,101,2/9,330,3", "--basket c1 --item c2", 2),
        ("c1,c2,c3/1,31,2.5/1,47,4.0/2,31,3.0/2,50,4.5/3,47,5.0", "--basket c1 --item c2", 3),
        ("c1,c2,c3/1,501,E11/2,501,I10/3,502,E11/4,503,J45/5,503,I10/6,503,E11", "--basket c2 --item c3", 3),
        ("商品,伝票/茶,11/卵,11/茶,12/パン,12/卵,13", "--basket '伝票' --item '商品'", 3),
        ("c1,c2,c3/1,Alpha,Drama|War/2,Beta,Drama", "--item c3 --split '|'", 2),
        ("order,item/1,tea/order,item/2,tea", "--basket order --item item", 2),
        ("c1,c2,c3,c4/1,tea,jam,/2,jam,tea,egg/3,egg,,", "--layout columns --basket c1", 3),
        ("c1,c2,c3/1,ja,nein/2,ja,ja/3,nein,ja", "--layout attributes --basket c1", 3),
    ],
)
def test_small_files(text, options, baskets):
    assert shlex.join(suggested("mine", saved("t.csv", text))[2:]) == options
    assert pasted("t.csv")["baskets"] == baskets


def test_the_names_in_a_list_of_records(capsys):
    bought = [[{"c1": 1, "c2": item} for item in basket] for basket in (["tea", "jam"], ["tea"])]
    Path("t.json").write_text(json.dumps([{"id": n, "c3": each} for n, each in enumerate(bought)]))
    run_cli(*suggested("mine", "t.json"), "--min-count=1", "--show=items", "--format=json")
    assert {row["item"]: row["count"] for row in json.loads(capsys.readouterr().out)} == {"tea": 2, "jam": 1}


def visits():
    """Customers' purchases on many days, with no receipt and in no order."""
    rng = random.Random(1)
    days = [(rng.randrange(1000, 1150), date(2024, 1, 1) + timedelta(rng.randrange(90))) for _ in range(400)]
    items = ["tea", "jam", "egg", "ham", "bun", "oil", "rye", "fig"]
    rows = [{"c1": who, "c2": day, "c3": item} for who, day in days for item in rng.sample(items, 3)]
    return rng.sample(rows, len(rows))


def test_two_readings_are_both_given():
    assert refusal("mine", written(visits())).endswith(
        "One is `basketsql mine t.csv --basket c1 --item c3`; "
        "for the likelier, try: basketsql mine t.csv --basket c1 --basket c2 --item c3 --time c2"
    )


@pytest.mark.parametrize(
    ("given", "options"),
    [
        ("related", "basket item label customer value time where"),
        ("sequences --max-length 1", "item label customer where time max-length"),
        ("compare --before store=1 --after store=2 --max-length 1", "basket item label customer time where"),
        ("recommend", "basket item label customer value time where"),
        ("baskets --holding 100", "basket item label customer time where"),
        ("classify --target store --max-length 2", "basket item label where"),
        ("mine --item name --max-length 1", "basket customer value time where"),
    ],
)
def test_each_command_suggests_itself_with_what_was_given(given, options):
    with duckdb.connect("my shop.duckdb") as con:
        con.from_arrow(pyarrow.Table.from_pylist(chain())).to_table("t")
    name, *flags = given.split()
    command = suggested(name, "t", "--db", "my shop.duckdb", *flags)
    assert command[:4] == [name, "t", "--db", "my shop.duckdb"]
    assert options_of(command).keys() == {"db", *options.split(), *(flag[2:] for flag in flags[::2])}
    assert summary(command)["rows"] > 500


def test_a_frame_gets_a_python_call():
    source = pandas.DataFrame({"c1": ["tea", "jam", "tea"], "c2": [4, 4, 5]})
    with pytest.raises(InputError) as raised:
        basketsql.mine(source, min_count=1)
    assert str(raised.value).endswith("try: basketsql.mine(source, basket='c2', item='c1', min_count=1)")


def mined(rows, **options):
    with basketsql.mine(written(rows), min_count=50, max_length=1, **options) as result:
        return result.summary


def restart_warnings(rows, **options):
    return [each for each in mined(rows, **options)["warnings"] if "start again" in each]


@pytest.mark.parametrize("order", ["as sold", "none"])
@pytest.mark.parametrize("restarts", ["day", "store"])
def test_a_key_that_restarts_warns(restarts, order):
    rows = chain(restarts, order)
    assert f"add {restarts} to basket" in restart_warnings(rows, basket="receipt", item="code")[0]
    assert restart_warnings(rows, basket=["receipt", restarts], item="code") == []
    assert restart_warnings(rows, basket="receipt", by=restarts, item="code") == []


def test_a_key_that_restarts_warns_in_five_rows():
    rows = [
        {"no": no, "date": f"2024-05-0{day}", "i": i} for no, day, i in ("11p", "11q", "21r", "12s", "12t")
    ]
    assert "add date to basket" in restart_warnings(rows, basket="no", item="i")[0]


def test_a_customer_or_an_order_shipped_over_days_is_no_key_that_restarts():
    rng = random.Random(1)
    shipped = [row | {"day": row["day"] + timedelta(rng.randrange(3)), "clock": None} for row in chain()]
    for rows, key in [
        (chain(), "customer"),
        (sorted(chain(), key=lambda row: (row["day"], row["customer"])), "customer"),
        (shipped, "receipt"),
        (sorted(shipped, key=lambda row: row["day"]), "receipt"),
    ]:
        table, names = neutral(rows)
        name_of = {old: new for new, old in names.items()}
        assert restart_warnings(table, basket=name_of[key], item=name_of["code"]) == []


def test_the_summary_names_the_columns_that_would_help():
    given = {"basket": "receipt", "item": "code"}
    unused = {"customer": "customer", "time": "day", "where": "units > 0"}
    assert mined(chain(), **given)["unused_columns"] == unused | {"parent": "kind"}
    assert "unused_columns" not in mined(chain(), **given, **unused | {"one_per": "kind"})


@pytest.mark.parametrize(
    ("name", "dates", "is_suggested"),
    [("sold", "01/02/2024 13/02/2024", True), ("sold", "01/02/2024 03/02/2024", False),
     ("sold", "20240201 20240202", False), ("birthday", "1980-02-01 1990-02-13", False)],
)  # fmt: skip
def test_a_date_is_suggested_only_if_the_run_can_read_it_and_it_is_the_sales(name, dates, is_suggested):
    rows = [
        {"order": n, "item": item, name: day}
        for n, day in enumerate(dates.split())
        for item in ("tea", "jam")
    ]
    assert ("time" in options_of(suggested("mine", written(rows)))) == is_suggested
    assert pasted("t.csv")["baskets"] == 2


def test_joined_exports_warn():
    found = pasted(saved("t.csv", "order,item/1,tea/1,jam/\ufefforder,item/2,tea"))
    assert (found["baskets"], "repeat the header" in found["warnings"][0]) == (2, True)


def test_two_columns_of_one_name_are_both_kept():
    with basketsql.mine(
        saved("t.csv", "Other,Age,Other/x,old,x/y,new,z"), layout="attributes", min_count=1
    ) as r:
        assert {"Other=x", "Other:3=x", "Other:3=z"} < {row["item"] for row in records(r.items)}


def test_one_hot_words_that_are_not_known_are_an_error():
    with pytest.raises(InputError, match="""name the yes in a SELECT, as in SELECT "tee" = 'ja'"""):
        basketsql.mine(saved("t.csv", "tee,ei/ja,nein/ja,ja/nein,ja"), layout="onehot")


def test_inner_lists_are_visits_and_a_column_of_lists_is_in_order():
    nested = [[[1, 2], [3]], [[1], [3]], [[2, 1]]]
    Path("t.json").write_text(json.dumps(nested))
    saved("t.csv", 'id,c/1,"[1, 3]"/2,"[1, 2, 3]"/3,"[3, 1]"')
    assert suggested("sequences", "t.csv")[2:] == ["--item", "c"]
    for source, item in [
        (nested, None),
        ("t.json", None),
        (pyarrow.table({"c": nested}), "c"),
        (pyarrow.table({"c": [[1, 3], [1, 2, 3], [3, 1]]}), "c"),
        ("t.csv", "c"),
    ]:
        with basketsql.sequences(source, item=item, min_count=2) as result:
            assert result.rules.select("rule, count").fetchall() == [("1 => 3", 2)]


@pytest.mark.parametrize(
    ("file", "baskets"),
    [
        ("data/groceries.csv", 9835),
        ("data/car.csv", 1728),
        ("files/bakery.csv", 9531),
        ("files/ragged_baskets.csv", 7501),
        ("files/true_false_matrix.csv", 999),
        ("files/cafe.xlsx", 525),
        ("files/coffee.csv.gz", 39270),
        ("files/order_products__train.csv.gz", 939),
        ("files/GroceryStoreDataSet.csv.gz", 20),
        ("files/movies.csv.gz", 9742),
        ("files/ratings.csv.gz", 610),
        ("files/olist_order_items_dataset.csv.gz", 13205),
        ("files/data_transaksi.xlsx", 7),
        ("files/chipotle.tsv.gz", 1834),
        ("files/thanksgiving-2015-poll-data.csv.gz", 1058),
        ("files/BMS2.txt.gz", 77512),
        ("files/BMS.dat.gz", 59602),
        ("files/groceries_columns.csv.gz", 9835),
        ("files/list_cells.csv.zip", 20000),
        ("files/contextPasquierWithNames.txt", 5),
    ],
)
def test_public_files(shared, file, baskets):
    command = suggested("mine", shared / file)
    assert summary(command, "--max-length=1", "--min-support=10%")["baskets"] == baskets


def test_a_public_file_with_returns(shared):
    assert shlex.join(suggested("mine", shared / "files/retail_semicolon.csv")[2:]) == (
        "--basket InvoiceNo --item StockCode --label Description --customer CustomerID "
        "--value 'Quantity * UnitPrice' --where 'Quantity > 0'"
    )
