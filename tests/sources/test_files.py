"""A file as people really save it gives the clean file's result, or a message that names the option."""

import datetime
import gzip
import json

import duckdb
import openpyxl
import pytest

import basketsql
from basketsql import InputError
from tests.helpers import records

ROWS = [
    ("1", "007", 1.5),
    ("1", "café", 2.0),
    ("2", "007", 0.25),
    ("2", "café", 3.0),
    ("3", "7", 1.0),
    ("3", "NA", 0.0),
]
CLEAN = "order,item,price\n" + "".join(f"{order},{item},{price}\n" for order, item, price in ROWS)
EXPECTED = {("007",): 2, ("café",): 2, ("7",): 1, ("007", "café"): 2}
OPTIONS = {"basket": "order", "item": "item", "where": "price > 0.1"}


def itemsets(source, **options):
    with basketsql.mine(source, min_count=1, **options) as result:
        return {tuple(row["items"]): row["count"] for row in records(result.itemsets)}


def saved(folder, content, name="sales.csv"):
    path = folder / name
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def workbook(folder, rows, **other_sheets):
    book = openpyxl.Workbook()
    for title, lines in {"Sales": rows, **other_sheets}.items():
        sheet = book.create_sheet(title)
        for row in lines:
            sheet.append(row)
    book.save(folder / "sales.XLSX")
    return folder / "sales.XLSX"


SAME = {
    "clean": CLEAN,
    "semicolons and decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "tabs": CLEAN.replace(",", "\t"),
    "BOM": "\ufeff" + CLEAN,
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "mixed line ends": CLEAN.replace("\n", "\r\n", 2),
    "no last line end": CLEAN.strip(),
    "blank rows": "\n" + CLEAN.replace("\n", "\n\n  \n,,\n"),
    "spaces": CLEAN.replace(",", " , "),
    "header case": CLEAN.replace("order,item,price", "ORDER,Item,PRICE"),
    "column order": "\n".join(",".join(line.split(",")[::-1]) for line in CLEAN.split()),
    "all quoted": "\n".join('"' + line.replace(",", '","') + '"' for line in CLEAN.split()),
    "quoted after spaces": "\n".join('"' + line.replace(",", '", "') + '"' for line in CLEAN.split()),
    "quoted separators and newlines": CLEAN.replace("\n", ',"a, ""b""\nc"\n'),
    "trailing separators": CLEAN.replace("\n", ",,\n"),
    "decomposed accents": CLEAN.replace("é", "e\u0301", 1),
    "sep line": "sep=;\n" + CLEAN.replace(",", ";"),
}


@pytest.mark.parametrize("name", SAME)
def test_same_as_a_clean_file(tmp_path, name):
    assert itemsets(saved(tmp_path, SAME[name]), **OPTIONS) == EXPECTED


@pytest.mark.parametrize(
    "name", ["S.CSV", "s[1].csv", 'it\'s {a} "b".csv', "item=5/s.csv", "s.TSV.GZ", "s*.txt"]
)
def test_odd_paths(tmp_path, name):
    saved(tmp_path, "order,item,price\n9,decoy,9\n", "s1.csv")
    content = gzip.compress(CLEAN.encode()) if name.endswith("GZ") else CLEAN
    assert itemsets(str(saved(tmp_path, content, name)), **OPTIONS) == EXPECTED


@pytest.mark.parametrize(
    ("content", "option", "value"),
    [
        ("Sales report\nMarch, all stores\n" + CLEAN, "skip", 2),
        (CLEAN + "Total,,7.75\n", "skip_footer", 1),
        (CLEAN + "Exported by the till\n", "skip_footer", 1),
        (CLEAN.encode("cp1252"), "encoding", "cp1252"),
        (CLEAN.encode("utf-16"), "encoding", "utf-16"),
        (CLEAN.encode("utf-16-le"), "encoding", "utf-16-le"),
        (
            "order;item;price\n" + "".join(f"{o};{i};{'1,000' if p else 0}\n" for o, i, p in ROWS),
            "decimal",
            ",",
        ),
    ],
)
def test_the_message_names_the_option_that_settles_it(tmp_path, content, option, value):
    path = saved(tmp_path, content)
    with pytest.raises(InputError, match=option):
        itemsets(path, **OPTIONS)
    assert itemsets(path, **OPTIONS, **{option: value}) == EXPECTED


def test_dates_that_could_be_read_two_ways(tmp_path):
    path = saved(tmp_path, "order,item,day\n1,p,01/02/2025\n2,q,02/01/2025\n")
    options = {"basket": "order", "item": "item", "where": "month(day) = 2"}
    with pytest.raises(InputError, match=r"day-first or month-first.*date_format"):
        itemsets(path, **options)
    assert itemsets(path, **options, date_format="%d/%m/%Y") == {("p",): 1}
    assert itemsets(saved(tmp_path, path.read_text() + "3,r,01/13/2025\n"), **options) == {("q",): 1}


def test_codes_stay_text_even_when_first_met_late(tmp_path):
    late = [
        "007",
        "1E5",
        "12345678901234567890",
        "12345678901234567891",
        "NA",
        "#1",
        "'tis",
        '5" nails',
        "NULL",
    ]
    lines = [f"{n},7,1" for n in range(30_000)] + [f"0{n},{item},0.4" for n, item in enumerate(late)]
    path = saved(tmp_path, "\n".join(["order,item,price", *lines]))
    assert itemsets(path, **OPTIONS) == {("7",): 30_000, **{(item,): 1 for item in late}}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "allow_empty"),
        ("order,item,price\n", "no row"),
        (CLEAN + "4,p\n5,q,1\n", "fewer cells"),
        (CLEAN + "4,salted, nuts,1\n", "more cells"),
        (CLEAN + "1,p,1\n" * 300 + "4,salted, nuts,1\n", "cells"),
        (CLEAN + '4,"open,1\n5,p,1\n', "quote"),
        (CLEAN + '"4,open,1\n5,p,1', "quote"),
        ("order,item,Item,price\n1,p,q,1\n", "two columns"),
    ],
)
def test_rows_are_never_dropped_or_altered_silently(tmp_path, content, message):
    with pytest.raises(InputError, match=message) as raised:
        itemsets(saved(tmp_path, content), **OPTIONS)
    assert "basketsql-scratch" not in str(raised.value)


def test_globs_match_columns_by_name(tmp_path):
    saved(tmp_path, "\n".join(CLEAN.split()[:3]), "a.csv")
    saved(tmp_path, "Price;ITEM;order\n" + "".join(f"{p};{i};{o}\n" for o, i, p in ROWS[2:]), "b.csv")
    assert itemsets(str(tmp_path / "*.csv"), **OPTIONS) == EXPECTED
    saved(tmp_path, "order,product,price\n1,p,1\n", "c.csv")
    with pytest.raises(InputError, match="columns differ"):
        itemsets(str(tmp_path / "*.csv"), **OPTIONS)


def test_parquet_is_never_overwritten_by_its_folders_name(tmp_path):
    (tmp_path / "item=5").mkdir()
    path = tmp_path / "item=5" / "s[1].parquet"
    duckdb.connect().read_csv(saved(tmp_path, CLEAN), dtype={"item": "VARCHAR"}).write_parquet(str(path))
    assert itemsets(path, **OPTIONS) == itemsets(str(tmp_path / "*" / "*.parquet"), **OPTIONS) == EXPECTED


def test_json_lines(tmp_path):
    lines = [json.dumps({"order": int(o), "item": 7 if i == "7" else i, "price": p}) for o, i, p in ROWS]
    assert itemsets(saved(tmp_path, "\ufeff" + "\r\n\n".join(lines), "s.jsonl"), **OPTIONS) == EXPECTED
    lists = saved(tmp_path, '{"items": ["p", 7]}\n{"items": []}\n{"items": [" p"]}', "l.jsonl")
    assert itemsets(lists, item="items") == {("p",): 2, ("7",): 1, ("7", "p"): 1}


def test_workbooks(tmp_path):
    rows = [["Order", " Item ", "Price"], *([int(o), 7 if i == "7" else i, p] for o, i, p in ROWS)]
    assert itemsets(workbook(tmp_path, rows), **OPTIONS) == EXPECTED
    titled = workbook(tmp_path, [[], ["Sales report"], [], *rows], Notes=[["hello"]])
    with pytest.raises(InputError, match="choose one with sheet"):
        itemsets(titled, **OPTIONS)
    with pytest.raises(InputError, match="skip=3"):
        itemsets(titled, **OPTIONS, sheet="sales")
    assert itemsets(titled, **OPTIONS, sheet="sales", skip=3) == EXPECTED


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("b.csv", 'p,"q, r"\n\n,,\np,,\n p ,"q, r",p'),
        ("b.csv", '\ufeffp;"q, r"\r\np\r\n"q, r";p;\r\n'),
        ("b.tsv", "p\tq, r\np\nq, r\tp\n"),
    ],
)
def test_ragged_lines(tmp_path, name, content):
    assert itemsets(saved(tmp_path, content, name), layout="lines") == {
        ("p",): 3,
        ("q, r",): 2,
        ("p", "q, r"): 2,
    }


def test_dat_files_are_lines_of_words(tmp_path):
    assert itemsets(saved(tmp_path, "1  02 \n\n1\t02\n", "b.dat")) == {("1",): 2, ("02",): 2, ("02", "1"): 2}


def test_attributes_get_their_natural_type(tmp_path):
    path = saved(tmp_path, ",zip,age\n" + "".join(f"{n},0{n % 2},{n + 8}\n" for n in range(4)))
    found = itemsets(path, layout="attributes", bins=2, max_length=1, rules=False)
    assert found == {("zip=00",): 2, ("zip=01",): 2, ("age=[8,9]",): 2, ("age=(9,11]",): 2}


@pytest.mark.parametrize("name", ["s.parquet", "s.xlsx", "s.csv.gz", "s.jsonl"])
def test_a_damaged_file_is_an_input_error(tmp_path, name):
    with pytest.raises(InputError, match=name):
        itemsets(saved(tmp_path, "this is not what its name says", name), **OPTIONS)


def picked(tmp_path, cells, where, **options):
    """Which of some cells of a column `c` a predicate keeps."""
    path = workbook(tmp_path, [["order", "item", "c"], *([n, n, cell] for n, cell in enumerate(cells))])
    return [
        cells[int(item)]
        for (item,) in sorted(itemsets(path, basket="order", item="item", where=where, **options))
    ]


def test_a_workbooks_real_numbers_have_no_decimal_mark_to_settle(tmp_path):
    assert picked(tmp_path, [1.234, "2,5", "1.000,5"], "c < 3", decimal=",") == [1.234, "2,5"]


@pytest.mark.parametrize(
    ("cells", "date_format"),
    [
        (["1 Feb 2024", "5 Mar 2023"], "%d %b %Y"),
        (["24-01-05", "23-12-30"], "%y-%m-%d"),
        ([datetime.datetime(2024, 2, 1), "25/03/2023"], "%d/%m/%Y"),
    ],
)
def test_dates_are_never_guessed_or_compared_as_text(tmp_path, cells, date_format):
    with pytest.raises(InputError, match="date_format"):
        picked(tmp_path, cells, "c >= '2024-01-01'")
    assert picked(tmp_path, cells, "c >= '2024-01-01'", date_format=date_format) == cells[:1]


@pytest.mark.parametrize(
    ("cells", "date_format"), [(["13/02/2024", "25/03/2023", "soon"], None), (["31/12/23"], "%d/%m/%Y")]
)
def test_a_date_that_does_not_fit_is_named(tmp_path, cells, date_format):
    with pytest.raises(InputError, match=cells[-1]):
        picked(tmp_path, cells, "c >= '2024-01-01'", date_format=date_format)


@pytest.mark.parametrize(
    "cells", [["15:00", "9:30"], [datetime.time(15), datetime.time(9, 30)], ["3:00 PM", "9:30 AM"]]
)
def test_times_of_day(tmp_path, cells):
    assert picked(tmp_path, cells, "c >= '12:00'") == cells[:1]


def test_a_key_stays_text_though_a_predicate_reads_it_as_a_date(tmp_path):
    path = saved(tmp_path, "day,item\n13.1.2024,p\n13.01.2024,q\n25.12.2023,r\n")
    assert itemsets(path, basket="day", item="item", where="day > '2024-01-01'") == {("p",): 1, ("q",): 1}


@pytest.mark.parametrize(
    "values", [["None", "NA", "5", "-"], ["1.1", "1.10"], ["10-11-12", "20-01-15"], ["$5", "£5"]]
)
def test_segments_are_never_merged(tmp_path, values):
    path = saved(tmp_path, "order,item,c\n" + "".join(f"1,p,{value}\n" for value in values))
    with basketsql.mine(path, basket="order", item="item", by="c", min_count=1) as result:
        assert sorted(row["c"] for row in records(result.items)) == sorted(values)


@pytest.mark.parametrize("ending", ["Total,,3\nPrinted today,,\n", "3 Total,,1\n4,p,1\n"])
def test_totals_that_are_not_the_last_row(tmp_path, ending):
    with pytest.raises(InputError, match="looks like totals"):
        itemsets(saved(tmp_path, CLEAN + ending), **OPTIONS)


@pytest.mark.parametrize("name", ["s.csv", "s.jsonl"])
def test_a_file_of_no_bytes_is_an_empty_load(tmp_path, name):
    assert itemsets(saved(tmp_path, "", name), **OPTIONS, allow_empty=True) == {}


def test_a_stray_word_among_amounts_is_named(tmp_path):
    path = tmp_path / "sales.csv"
    path.write_text("basket;item;amount\n1;tea;1,50\n1;jam;about 2\n")
    with pytest.raises(basketsql.InputError, match=r"value must be a number.* holds 'about 2'"):
        basketsql.mine(path, basket="basket", item="item", value="amount")
