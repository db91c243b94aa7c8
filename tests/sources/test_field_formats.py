"""The shapes that people who mine baskets really have give the right answer, or a message whose advice works."""

import json
import random
import re
import shlex
import zipfile
from collections import Counter
from pathlib import Path
from unittest.mock import patch

import duckdb
import numpy
import openpyxl
import pandas
import polars
import pyarrow
import pyarrow.parquet
import pytest

import basketsql
from basketsql import InputError, LimitError
from basketsql.sources.files import formats, weka
from tests.cases import seeded
from tests.helpers import records, run_cli

FIVE = {"tea": 3, "jam": 2, "egg": 2, "jam tea": 2, "egg tea": 2}
BASKETS = [["tea", "jam"], ["tea", "jam", "egg"], ["egg", "tea"]]
WEKA = Path("/usr/share/doc/weka/examples")


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def saved(name, text):
    """A file whose lines are separated by /."""
    Path(name).write_text(re.sub(r"(?<!/)/(?!/)", "\n", text).replace("//", "/") + "\n")
    return name


def read(source, min_count=1, **options):
    """N, the counts by itemset, and the warnings."""
    with basketsql.mine(source, min_count=min_count, **{"rules": False, **options}) as result:
        counts = {" ".join(map(str, row["items"])): row["count"] for row in records(result.itemsets)}
        return result.summary["baskets"], counts, result.summary["warnings"]


def items(source, **options):
    return read(source, max_length=1, **options)[:2]


def test_spaces_separate_numbers_but_words_are_ambiguous():
    assert read(saved("a.txt", "1 2 3/1 2/3 1"), 2, layout="lines") == (
        3,
        {"1": 3, "2": 2, "3": 2, "1 2": 2, "1 3": 2},
        [],
    )
    words = saved("b.txt", "tea/" * 300 + "whole milk")
    with pytest.raises(InputError, match=r"'whole milk' could be one item or several.*delimiter"):
        read(words, layout="lines")
    assert items(words, layout="lines", delimiter="space")[1] == {"tea": 300, "whole": 1, "milk": 1}
    assert items(words, layout="lines", delimiter=",")[1] == {"tea": 300, "whole milk": 1}
    assert items(saved("c.txt", "tea/" * 300 + "tea;jam"), layout="lines")[1] == {"tea": 301, "jam": 1}


@pytest.mark.parametrize("name", ["s.txt", "s.dat"])
def test_spmf_marks_end_visits_and_are_no_items(name):
    path = saved(name, "1 2 -1 3 -1 -2/1 2 -1 3 -1 -2/1 -1 2 -1 -2")
    assert items(path, layout="lines") == (3, {"1": 3, "2": 3, "3": 2})
    for count, expected in [(3, [[["1"]], [["2"]]]), (2, [[["1", "2"], ["3"]]])]:
        with basketsql.sequences(path, layout="lines", min_count=count, keep="maximal") as result:
            assert [row["sequence"] for row in records(result.sequences)] == expected


def test_spmf_notes_give_labels():
    path = saved("s.txt", "@CONVERTED_FROM_TEXT/@ITEM=1=tea, green/@ITEM=2=jam/# a note/1 2/1")
    for command in (basketsql.mine, basketsql.sequences):
        with command(path, layout="lines", min_count=1) as result:
            assert result.items.fetchall() == [("1", "tea, green", 2, 1), ("2", "jam", 1, 0.5)]


def test_spmfs_signs_count_only_where_the_whole_file_agrees():
    assert items(saved("a.dat", "#tea #jam/#tea -1 x")) == (2, {"#tea": 2, "#jam": 1, "-1": 1, "x": 1})
    assert items(saved("b.dat", "3 5:9:4 5/3:2:2")) == (2, {"3": 2, "5": 1})
    with pytest.raises(InputError, match="times and utilities, such as '<0>'"):
        read(saved("c.dat", "<0> 1 -1 <1> 2 -1 -2"))


def maximal(source, **options):
    with basketsql.sequences(source, layout="lines", min_count=2, keep="maximal", **options) as result:
        return result.summary["customers"], [row["sequence"] for row in records(result.sequences)]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("s.txt", "1 -1 2 -1 3/1 -1 2/3"),
        ("s.txt", "1 -1 2 -1 3 -2/1 -1 2/3 -1"),
        ("s.txt", "1\t-1\t2\t-1\t3/1\t-1\t2/3"),
        ("s.csv", "1,-1,2,-1,3,-1,-2/1,-1,2,-1,-2/3,-1,-2"),
    ],
)
def test_spmf_marks_however_they_are_written(name, text):
    assert items(saved(name, text), layout="lines") == (3, {"1": 2, "2": 2, "3": 2})
    assert maximal(name) == (3, [[["3"]], [["1"], ["2"]]])


@pytest.mark.parametrize("text", ["1 -1 2/-1 2", "1 -1 2/1 -1 -3"])
def test_minus_one_is_an_item_among_signed_numbers(text):
    assert items(saved("s.dat", text))[1]["-1"] == 2


def test_public_files_of_sequences(shared):
    with basketsql.mine(
        shared / "files/BMS2.txt.gz", layout="lines", min_support="0.05%", rules=False
    ) as found:
        assert found.itemsets.aggregate("count(*), sum(count)").fetchall() == [(114_216, 7_705_280)]
    with basketsql.sequences(shared / "files/zaki.txt.gz", layout="lines", min_support="50%") as found:
        assert (found.summary["customers"], found.summary["sequences"]) == (4, 18)


CSPADE = "1 10 2 tea jam/1 20 1 egg/2 10 2 tea jam/2 30 1 egg"


@pytest.mark.parametrize(("name", "between"), [("c.txt", " "), ("c.dat", " "), ("c.csv", ";")])
def test_cspades_lines_are_visits(name, between):
    saved(name, CSPADE.replace(" ", between))
    assert maximal(name) == (2, [[["jam", "tea"], ["egg"]]])
    assert maximal(name, max_gap=10) == (2, [[["egg"]], [["jam", "tea"]]])
    assert read(name, layout="lines") == (4, {"tea": 2, "jam": 2, "egg": 2, "jam tea": 2}, [])


def test_cspades_customers_go_on_from_file_to_file():
    saved("a.dat", "1 10 1 5/2 10 1 5")
    saved("b.dat", "")
    saved("c.dat", "1 20 1 6")
    saved("d.dat", "2 20 1 6")
    assert maximal("*.dat") == (2, [[["5"], ["6"]]])
    saved("e.dat", "5 6")
    with pytest.raises(InputError, match="only some of the files"):
        maximal("*.dat")


def test_cspade_is_read_only_where_every_line_agrees():
    with pytest.raises(InputError, match="cSPADE's do, except '3 10 2 tea'"):
        maximal(saved("c.dat", CSPADE + "/3 10 2 tea"))
    assert items(saved("f.dat", "5 6 1 7/5 6 1 8"))[1] == {"5": 2, "6": 2, "1": 2, "7": 1, "8": 1}


@pytest.mark.parametrize("sign", ["#", "%", "////"])
def test_comments_among_words_are_left_out(sign):
    path = saved("c.txt", "? lists/ ? one, a line/ /tea jam/ ? / tea egg".replace("?", sign).strip())
    given = {"delimiter": "space"}
    assert items(path, layout="lines", **given) == (2, {"tea": 2, "jam": 1, "egg": 1})
    assert maximal(path, **given) == (2, [[["tea"]]])


@pytest.mark.parametrize(
    ("name", "text"),
    [("c.dat", "#lists/#one a line/ /tea jam/tea"), ("c.csv", "# lists/# of tea/ /tea,jam/tea")],
)
def test_a_line_that_may_be_a_comment_or_a_basket_is_refused(name, text):
    with pytest.raises(InputError, match="looks like a comment; leave it out with skip=3"):
        read(saved(name, text), layout="lines")
    assert items(name, layout="lines", skip=3) == (2, {"tea": 2, "jam": 1})
    assert items(name, layout="lines", header=False)[0] == 4
    with pytest.raises(InputError, match=r"\(# 2 pencil\) looks like a comment; remove it"):
        read(saved("p.csv", "tea,jam/# 2 pencil/tea"), layout="lines")
    assert items(saved("h.dat", "#tea jam/jam #tea/jam"))[1] == {"jam": 3, "#tea": 2}


def test_item_columns():
    path = saved("c.csv", "id,item1,item2,item3/1,tea,jam,/2,tea,jam,egg/3,egg,tea")
    assert read(path, 2, layout="columns", basket="id") == (3, FIVE, [])
    baskets, counts, (warning,) = read(path, layout="columns", max_length=1)
    assert (baskets, set(counts), "left out" in warning) == (3, {"tea", "jam", "egg"}, True)
    with pytest.raises(InputError, match=r"--item takes one value.*--layout columns"):
        run_cli("mine", path, "--basket=id", "--item=item1", "--item=item2")
    with pytest.raises(InputError, match="looks like a header; use layout columns"):
        read(path, layout="lines")
    path = saved("c.csv", "id,item1,item2,item3/1,tea,jam,/2,tea,jam,egg/3,egg,tea,")
    assert read(path, 2, item="[*COLUMNS('item.*')]")[1] == FIVE
    with pytest.raises(InputError, match="gives several; for items in several columns, use layout columns"):
        read(path, basket="id", item="COLUMNS('item.*')")


def test_item_columns_as_frames_and_r_pad_them():
    frame = pandas.DataFrame([[1, 2], [2, None], [10, 1]])
    frame.to_csv("pandas.csv", index=False, header=["a", "b"])
    for source in (frame, "pandas.csv", saved("r.csv", "V1,V2/1,2/2,NA/10,1")):
        assert items(source, layout="columns") == (3, {"1": 2, "2": 2, "10": 1})


def test_item_columns_with_no_header():
    path = saved("c.csv", "tea,jam/" * 300 + "egg,tea,jam")
    with pytest.raises(InputError, match="header=False"):
        read(path, layout="columns")
    assert items(path, layout="columns", header=False) == (301, {"tea": 301, "jam": 301, "egg": 1})


@pytest.mark.parametrize("options", [{}, {"basket": "id"}, {"split": ","}])
def test_cells_that_hold_lists(options):
    path = saved("l.csv", """id,items/1,"['tea', 'jam']"/2,"[""jam"", ""tea""]"/3,['tea']""")
    cells = [{"tea", "jam"}, numpy.array(["jam", "tea"]), frozenset(["tea"])]
    for source in (path, pandas.read_csv(path), pandas.DataFrame({"id": [1, 2, 3], "items": cells})):
        if "split" not in options or source is path:
            assert items(source, item="items", **options) == (3, {"tea": 3, "jam": 2})


def test_other_spellings_of_a_list_and_what_is_none():
    def cells(*texts):
        return items(pandas.DataFrame({"b": range(len(texts)), "i": texts}), basket="b", item="i")[1]

    assert cells("{a,b}", 'c("a", "b")', "('a',)", "['a' 'b']", "set()", "['a', nan]") == {"a": 5, "b": 3}
    assert cells("[1 2]", "[ 1 10]") == {"1": 2, "2": 1, "10": 1}
    assert cells("[promo]", "[new]") == {"[promo]": 1, "[new]": 1}
    with pytest.raises(InputError, match="not a plain list"):
        cells("{'tea': 2}")
    with pytest.raises(InputError, match="'jam' is not a plain list"):
        cells("['tea']", "jam")
    mixed = pandas.DataFrame({"i": ["a", "['a', 'b']"]})
    assert "looks like a list" in read(mixed, item="i", split=",")[2][0]


def test_a_file_with_no_header():
    path = saved("n.txt", "1 10/1 20/2 10/2 20")
    for names in ({"basket": "1", "item": "10"}, {"basket": "column1", "item": "column2"}):
        with pytest.raises(InputError, match="header=False"):
            read(path, layout="long", **names)
    assert items(path, **names, header=False) == (2, {"10": 2, "20": 2})
    assert items(path, basket="1", item="10", header=True) == (2, {"10": 1, "20": 2})


def test_an_id_is_never_an_item_of_every_basket():
    path = saved("o.csv", "order,milk,bread/1,2.0,/2,,1.0/3,1.0,3.0")
    with pytest.raises(InputError, match=r"order looks like an id.*basket.*drop"):
        read(path, layout="onehot")
    for option in ("basket", "drop"):
        assert items(path, layout="onehot", **{option: "order"}) == (3, {"milk": 2, "bread": 2})
    assert "looks like an id" in read(path, layout="attributes")[2][0]


def test_columns_that_differ_only_in_case_keep_their_names():
    data = {"Tea": [True, False], "tea": [True, True]}
    pyarrow.parquet.write_table(pyarrow.table(data), "t.parquet")
    files = ["t.parquet", saved("t.csv", "Tea,tea/1,1/0,1")]
    for source in (pandas.DataFrame(data), polars.DataFrame(data), pyarrow.table(data), *files):
        assert items(source, layout="onehot") == (2, {"Tea": 1, "tea": 2})


def test_frames_as_mlxtend_makes_them():
    dense = pandas.DataFrame(
        [{name: name in basket for name in ("egg", "jam", "tea")} for basket in [*BASKETS, []]]
    )
    sparse = dense.astype(pandas.SparseDtype(bool, False))
    for frame in (dense, sparse, dense.astype(int).astype(pandas.SparseDtype(int, 0))):
        assert read(frame, 2) == (4, FIVE, [])
    assert items(sparse.assign(id=[1, 1, 2, 3]), layout="onehot", basket="id", drop="jam") == (
        3,
        {"tea": 2, "egg": 2},
    )


@pytest.mark.parametrize("roles", ["\tclass\tmeta", "\t\t", " /\tclass\t"])
def test_oranges_rows_of_types_and_roles(roles):
    path = saved("o.tab", f"size\tcolour\tname/d\td\tstring/{roles}/1\tred\tAnn/2\t?\tBob")
    assert items(path) == (2, {"size=1": 1, "size=2": 1, "colour=red": 1})
    assert items(saved("o.basket", "tea=2, jam/tea"), layout="lines") == (2, {"tea": 2, "jam": 1})


def test_a_shops_export_fills_an_orders_columns_on_its_first_line():
    path = saved("s.csv", "Name,Status,Line/#1,paid,tea/#1,,jam/#2,void,egg/#2,,jam")
    given = {"basket": "Name", "item": "Line"}
    assert "use basket_where" in read(path, **given, where="Status = 'paid'")[2][0]
    stream = pyarrow.Table.from_pandas(pandas.read_csv(path)).to_reader()
    for source in (path, stream, "FROM 's.csv'"):
        assert items(source, **given, basket_where="Status = 'paid'") == (1, {"tea": 1, "jam": 1})
    assert items(path, **given, basket_where="Status = 'paid'", where="Line <> 'tea'") == (1, {"jam": 1})
    select = basketsql.sql("FROM 's.csv'", **given, basket_where="Status = 'paid'", min_count=1, max_length=2)
    assert len(duckdb.connect().sql(select).fetchall()) == 2


@pytest.mark.parametrize(
    ("name", "text", "named", "options"),
    [
        ("t.csv", "Sales report/tea,jam/tea", r"line 1 \(Sales report\).*skip=1", {"skip": 1}),
        ("t.txt", "/Corner shop/1 2/1", r"line 2 \(Corner shop\).*skip=2", {"skip": 2}),
        ("t.csv", "tea,jam/tea/Total,3", r"\(Total, 3\).*skip_footer=1", {"skip_footer": 1}),
        ("t.csv", "Items/tea,jam/tea", "looks like a header", {"header": True}),
    ],
)
def test_a_title_or_total_among_lines(name, text, named, options):
    with pytest.raises(InputError, match=named):
        read(saved(name, text), layout="lines")
    assert read(name, layout="lines", **options)[0] == 2
    assert read(name, layout="lines", header=False, skip_footer=0)[0] == 3


def test_a_short_files_first_line_is_doubted_where_it_alone_never_comes_again():
    assert "if it is a title" in read(saved("t.csv", "Values/tea,jam/jam,tea"), layout="lines")[2][0]
    assert read(saved("t.csv", "bun/tea,jam/jam,tea,egg"), layout="lines")[2] == []


def test_a_row_of_units_in_a_one_hot_table():
    path = saved("u.csv", "milk,bread/litres,loaves/1,0/,2")
    with pytest.raises(InputError, match="milk holds 'litres'") as refusal:
        read(path, layout="onehot")
    where = str(refusal.value).partition("where: ")[2]
    assert items(path, layout="onehot", where=where) == (2, {"milk": 1, "bread": 1})


def test_a_no_break_space_is_a_space():
    assert items(saved("n.csv", "whole milk,tea/whole\xa0milk"), layout="lines")[1] == {
        "whole milk": 2,
        "tea": 1,
    }


def test_a_workbook_with_an_empty_sheet_and_a_spilled_formula():
    book = openpyxl.Workbook()
    for row in (["Sales"], ["b", "i", "unused"], [1, "tea", "#SPILL!"]):
        book.active.append(row)
    book.active["C3"].data_type = "e"
    book.create_sheet("Sheet2")
    book.save("s.xlsx")
    assert items("s.xlsx", basket="b", item="i", skip=1) == (1, {"tea": 1})


def test_dates_as_shops_and_spreadsheets_write_them():
    path = saved(
        "d.csv", "b,i,at,day/1,tea,2025-05-11 09:55:16 -0400,45788/2,jam,2025-05-11 09:55:16 +0200,45000"
    )
    given = {"basket": "b", "item": "i"}
    assert items(path, **given, where="\"at\" > '2025-05-11 12:00:00+00'") == (1, {"tea": 1})
    for where in ("day >= '2025-01-01'", "day >= DATE '2025-01-01'", "year(day) = 2025"):
        with pytest.raises(InputError, match=r"the column day was read as BIGINT.*serial dates") as refusal:
            read(path, **given, where=where)
        advised = re.search(r"write (.*) for it", str(refusal.value))[1]
        assert items(path, **given, where=where.replace("day", advised)) == (1, {"tea": 1})


def test_a_file_in_a_select_is_named_with_its_encoding():
    Path("names.csv").write_bytes("i,name\n1,café\n".encode("cp1252"))
    with pytest.raises(InputError, match=r"names\.csv is not UTF-8") as refusal:
        read("SELECT 1 AS b, name FROM 'names.csv'", basket="b", item="name")
    advised = str(refusal.value).partition("as in ")[2]
    assert items(f"SELECT 1 AS b, name FROM {advised}", basket="b", item="name")[1] == {"café": 1}


def advised(source, capsys):
    """The number of baskets, and the items, from the command that a bare `mine` suggests."""
    with pytest.raises(
        InputError, match=r"layout says otherwise\. (The columns are|Its first row is)"
    ) as refusal:
        run_cli("mine", source)
    command = shlex.split(str(refusal.value).partition("try: basketsql ")[2])
    run_cli(*command, "--max-length=1", "--min-count=1", "--show=items", "--format=json", "--summary=s.json")
    found = {row["item"] for row in json.loads(capsys.readouterr().out)}
    return json.loads(Path("s.json").read_text())["baskets"], found


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", "tea,jam/tea,jam,egg/egg,tea"),
        ("a.csv", "tea,jam,/tea,jam,egg/egg,tea,"),
        ("a.basket", "tea, jam/tea, jam, egg/egg, tea"),
        ("a.csv", "id,item1,item2,item3/1,tea,jam,/2,tea,jam,egg/3,egg,tea,"),
        ("a.csv", "order,tea,jam,egg/1,1,1,0/2,1,1,1/3,1,0,1"),
        ("a.csv", "Order No;Date;Product;Price/1;x;tea;2/1;x;jam;2/2;y;egg;3/3;z;tea;2"),
        ("a.csv", "Sales report//in May/receipt,sku/1,tea/1,jam/2,egg/3,tea"),
        ("a.csv", "1,tea/1,jam/2,egg/2,tea/3,tea"),
        ("a.csv", 'id,products/1,"tea, jam"/2,"tea, egg"/3,"egg, jam"'),
        ("a.csv", "id,bought/1,\"['tea', 'jam']\"/2,['egg']/3,['egg']"),
        (
            "a.jsonl",
            '{"id": 1, "bought": ["tea", "jam"]}/{"id": 2, "bought": ["egg"]}/{"id": 3, "bought": ["egg"]}',
        ),
    ],
)
def test_the_command_suggested_to_a_newcomer_works(name, text, capsys):
    assert advised(saved(name, text), capsys) == (3, {"tea", "jam", "egg"})


def test_lists_of_lists():
    Path("a.json").write_text(json.dumps(BASKETS, indent=1))
    Path("a.jsonl").write_text("\n".join(map(json.dumps, BASKETS)))
    shapes = [BASKETS, tuple(map(set, BASKETS)), map(tuple, BASKETS), pandas.Series(BASKETS)]
    for source in (*shapes, "a.json", "a.jsonl"):
        assert read(source, 2) == (3, FIVE, [])
    with basketsql.mine([[10, 9], [9, None], []], min_count=1) as result:
        assert (result.summary["baskets"], result.itemsets.fetchall()[-1][0]) == (3, [9, 10])
    with basketsql.sequences([["a", "b"], ["a", "c", "b"]], min_count=2) as result:
        assert result.rules.select("rule").fetchall() == [("a => b",)]
    for wrong, message in [(["tea", "jam"], "each basket must be a list"), ([[["tea"]]], "plain value")]:
        with pytest.raises(InputError, match=message):
            read(wrong)


def zipped(**members):
    with zipfile.ZipFile("a.csv.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return "a.csv.zip"


def test_zips(tmp_path):
    packed = zipped(**{"../up/b.dat": "1 2\n1\n", "README.txt": "hello", "__MACOSX/._b.dat": "x"})
    assert (items(packed), list(tmp_path.iterdir())) == ((2, {"1": 2, "2": 1}), [tmp_path / packed])
    with patch.object(formats, "_MOST_UNZIPPED", 5), pytest.raises(LimitError, match="unpacks to more than"):
        read(packed)
    with pytest.raises(InputError, match=r"holds a\.csv, b\.csv"):
        read(zipped(**{"a.csv": "x", "b.csv": "x"}))
    with pytest.raises(InputError, match="cannot be unzipped"):
        read(saved("a.zip", "no zip"))


ARFF = """% a note/@RELATION shop/@attribute 'the code'\t{1, 2, 3}/@attribute age real [0, 99]
@attribute day date "yyyy-MM-dd"/@data/1,1.0E1,2020-01-01/2,20,?/3,30,?/?,40,?"""


def test_arff_types_count():
    assert items(saved("a.arff", ARFF), bins=2) == (
        4,
        {**{f"the code={n}": 1 for n in (1, 2, 3)}, "age=[10,20]": 2, "age=(20,40]": 2, "day=2020-01-01": 1},
    )
    for text, message in [
        (ARFF + "/4,1,?", "line 11 .*'4' is not among the declared values of the code"),
        (ARFF + "/1,old,?", "declared numeric, but holds 'old'"),
        (ARFF + "/1,5%", "ARFF"),
        (ARFF.replace("real", "relational"), "type relational"),
    ]:
        with pytest.raises(InputError, match=message):
            read(saved("a.arff", text))


def test_sparse_arff():
    path = saved(
        "s.arff", "@relation s/@attribute tea {f, t}/@attribute jam numeric/@data/{0 t, 1 2}/{0 t}/{}"
    )
    assert items(path) == (3, {"tea=t": 2, "tea=f": 1, "jam=2": 1, "jam=0": 2})
    with patch.object(weka, "_MOST_CELLS", 5):
        assert items(path, layout="onehot") == (3, {"tea": 2, "jam": 1})
        with pytest.raises(LimitError, match="use layout onehot"):
            read(path)


@pytest.mark.skipif(not WEKA.is_dir(), reason="Debian's weka package is not installed")
@pytest.mark.parametrize("path", sorted(WEKA.glob("*.arff")), ids=lambda path: path.stem)
def test_wekas_examples(path):
    lines = re.split(r"(?im)^@data", path.read_text(errors="replace"))[1].split("\n")
    rows = sum(bool(line.strip()) and not line.startswith("%") for line in lines)
    assert items(path)[0] == (4627 if path.stem == "supermarket" else rows)


def random_baskets(rng, signs):
    names = ["".join(rng.choices(signs, k=rng.randint(0, 4))).join("ab") for _ in range(5)]
    return [rng.sample(names, rng.randint(1, 4)) for _ in range(rng.randint(1, 6))]


def singles(baskets):
    return len(baskets), dict(Counter(item for basket in baskets for item in set(basket)))


@seeded()
def test_lists_in_cells_round_trip(seed):
    rng = random.Random(seed)
    baskets = random_baskets(rng, "'\"\\,[]{}() xu\n\x07é寿😀")
    spellings = [repr, json.dumps, lambda basket: repr(set(basket)), lambda basket: repr(tuple(basket))]
    frame = pandas.DataFrame({"i": [rng.choice(spellings)(basket) for basket in baskets]})
    assert items(frame, item="i") == singles(baskets)


@seeded(10)
def test_lines_and_arff_round_trip(seed):
    rng = random.Random(seed)
    baskets = random_baskets(rng, "'\",;|{}%? é")
    pandas.DataFrame([[*basket, *[None] * (4 - len(basket))] for basket in baskets]).to_csv(
        "a.csv", header=False, index=False
    )
    for layout in ("lines", "columns"):
        assert items("a.csv", layout=layout, header=False, delimiter=",") == singles(baskets)
    rows = [f"{number},{item!r}" for number, basket in enumerate(baskets) for item in basket]
    saved("a.arff", "/".join(["@relation r", "@attribute b string", "@attribute i string", "@data", *rows]))
    assert items("a.arff", basket="b", item="i") == singles(baskets)


@seeded()
def test_spmf_round_trips(seed):
    rng = random.Random(seed)
    customers = [
        [rng.sample(range(1, 6), rng.randint(1, 3)) for _ in range(rng.randint(1, 3))] for _ in range(5)
    ]
    lines = ["".join(f"{' '.join(map(str, visit))} -1 " for visit in visits) + "-2" for visits in customers]
    table = pandas.DataFrame(
        [
            (who, time, str(item))
            for who, visits in enumerate(customers)
            for time, visit in enumerate(visits)
            for item in visit
        ],
        columns=["c", "t", "i"],
    )
    given = {"min_count": 2, "max_length": 2}
    with (
        basketsql.sequences(saved("s.txt", "/".join(lines)), layout="lines", **given) as found,
        basketsql.sequences(table, customer="c", time="t", item="i", **given) as expected,
    ):
        assert found.sequences.fetchall() == expected.sequences.fetchall()


@pytest.mark.parametrize("name", ["a.arff", "a.tab", "a.txt", "a.json"])
@seeded(10)
def test_a_damaged_file_is_read_or_refused_as_input(name, seed):
    rng = random.Random(seed)
    whole = {
        "a.arff": ARFF,
        "a.tab": "a\tb/d\tc/class\t/x\t1",
        "a.txt": "@ITEM=1=a/1 -1 2 -1 -2",
        "a.json": '[["a"],["b",1]]',
    }
    text = list(whole[name])
    for _ in range(3):
        text[rng.randrange(len(text))] = rng.choice(["", "'", '"', "{", "/", ",", "%", "@", "\t", "["])
    try:
        assert items(saved(name, "".join(text)), layout="lines" if name == "a.txt" else None)[0] > 0
    except InputError as error:
        assert "\n" not in str(error)


def test_an_open_quote_among_lines_is_refused():
    with pytest.raises(InputError, match="quote is never closed"):
        read(saved("a.csv", 'tea,"jam/tea,egg'), layout="lines")
