"""The report of each kind of result, and of awkward ones."""

import re
from unittest.mock import patch

import psycopg
from playwright.sync_api import expect

import basketsql
from basketsql.page import contents
from tests.engines.servers import postgres_server
from tests.helpers import mine_t, store
from tests.integration.browsing import cells, click_mark, downloaded, drawn_chart, fits, open_tab, visiting

SALES = {"basket": "order_id", "item": "product"}
AWKWARD = [
    "</script><script>document.title='hit'</script>",
    "<img src=x onerror=document.title='hit'>",
    '<a href="x">$style &amp;</a>',
    "=HYPERLINK(1)",
    "a => b",
    "לחם",
    "חמאה",
    "long" * 75,
]


def test_segments(browser, db, written):
    basketsql.mine("sales", db=db, **SALES, by="store", min_support="1%", into="stores").close()
    totals = dict(db.sql("SELECT store, count(DISTINCT order_id) FROM sales GROUP BY store").fetchall())
    with visiting(browser, written("stores", db)) as page:
        special = page.locator(".card").first.locator("li")
        expect(special).to_contain_text(["Harbour: ", "Campus: "])
        assert special.count() == 2
        open_tab(page, "Segments")
        assert {row[0]: row[1:3] for row in cells(page, "segments")} == {
            name: [f"{total:,}", str(-(-total // 100))] for name, total in totals.items()
        }
        click_mark(page)
        expect(page.locator("main")).to_contain_text("Compare all segments")
        page.goto(page.url.partition("#")[0] + "#view=products&product=leeks&segment=Harbour")
        page.select_option("#segment", "Dunes")
        expect(page.locator(".counted")).to_contain_text(f"{totals['Dunes']:,} baskets of store Dunes")
        page.goto("about:blank")
        page.go_back()
        expect(page.locator("#segment")).to_have_value("Dunes")
        page.go_back()
        expect(page.locator("#segment")).to_have_value("Harbour")
        expect(page.locator("main")).to_contain_text(f"of {totals['Harbour']:,} baskets")


def test_a_product_stays_in_a_segment_where_it_has_no_companions(browser, con, written):
    store(con, ["pq"] * 4 + ["p", "rs"] * 2)
    con.execute("ALTER TABLE t ADD shop INTEGER; UPDATE t SET shop = basket // 4")
    with visiting(browser, written(mine_t(con, by="shop")), "view=products&product=p&segment=0") as page:
        assert cells(page, "companions")[0][:2] == ["q", "4"]
        page.select_option("#segment", "1")
        expect(page.locator(".notice")).to_contain_text("It has no companions in this segment.")
        expect(page.locator("h2")).to_have_text("p")


def test_history(browser, db, written):
    for first in (3, 4, 5):
        basketsql.mine(
            "sales", db=db, **SALES, where=f"month - {first} BETWEEN 0 AND 2", into="nights"
        ).close()
    with visiting(browser, written("nights", db)) as page:
        expect(page.locator("li:has(.badge)")).to_have_text([re.compile("^New.*strawberries")])
        open_tab(page, "History")
        assert [row[:2] for row in cells(page, "history")[:2]] == [
            ["cream + strawberries", "New"],
            ["pasta sauce + spaghetti", ""],
        ]
        click_mark(page, trace=1)
        course = db.sql(
            "SELECT count FROM nights_history WHERE rule LIKE '%spaghetti' ORDER BY finished_at DESC"
        )
        assert [int(row[1].replace(",", "")) for row in cells(page, "course")] == [
            count for (count,) in course.fetchall()
        ]
        expect(page.locator("#course tbody tr").last).to_have_class("chosen")


def test_every_kind_of_result_under_one_name(browser, db, written):
    given = {"source": "sales", "db": db, "item": "product_id", "label": "product", "into": "every"}
    who = {"customer": "customer_id"}
    basketsql.compare(**given, basket="order_id", before="month <= 6", after="month > 6").close()
    basketsql.related(**given, basket="order_id", **who, taxonomy="subclass", value="amount").close()
    basketsql.sequences(**given, **who, time="day", max_length=2).close()
    basketsql.recommend(**given, **who, taxonomy="subclass").close()
    trained = basketsql.classify(**given, basket="order_id", target="lifestyle", holdout="month > 9")
    said = {
        "Changes": "cream and strawberries are more closely linked",
        "Related": "whole milk",
        "Sequences": "who bought coffee machine bought coffee pods on a later visit.",
        "Offers": "3,000 customers get 30,000 offers",
        "Classifier": f"right for {trained.summary['accuracy']:.1%} of 10,082 baskets",
        "About": "basketsql classify",
    }
    with visiting(browser, written("every", db), width=380) as page:
        for tab, text in said.items():
            open_tab(page, tab)
            expect(page.locator("main")).to_contain_text(text)
            assert fits(page)
        open_tab(page, "Classifier")
        assert "nappies" in cells(page, "classifier")[0][1]
        click_mark(page)
        assert len({row[2] for row in cells(page, "classifier")}) == 1
        open_tab(page, "Related")
        page.get_by_role("searchbox").fill("feta")
        page.get_by_role("link", name="feta", exact=True).click()
        expect(page.locator("#alternatives tbody tr").first).to_contain_text("halloumi")


def test_names_stay_text_and_each_is_drawn_on_its_own(browser, con, written):
    pairs = [AWKWARD[place : place + 2] for place in (0, 2, 5)] + [[AWKWARD[4], AWKWARD[7]]]
    store(con, pairs * 40)
    with visiting(browser, written(mine_t(con)), "view=rules&every=1", width=900) as page:
        assert sorted(row[:2] for row in cells(page, "rules")) == sorted(
            pairs + [pair[::-1] for pair in pairs]
        )
        assert {row["Baskets with"] for row in downloaded(page, "rules")} == {*AWKWARD, "'=HYPERLINK(1)"} - {
            "=HYPERLINK(1)"
        }
        open_tab(page, "Findings")
        first, second = (
            each.bounding_box() for each in page.locator("li", has_text="לחם").locator(".name").all()
        )
        assert (first["y"], first["x"]) < (second["y"], second["x"])
        open_tab(page, "Map")
        assert sorted(page.locator(".map li").all_text_contents()) == sorted(AWKWARD)
        open_tab(page, "Rules")
        drawn_chart(page)
        assert (page.locator(".chart a, main img").count(), page.title()) == (0, "What sells together")


def test_with_no_rules_the_reason_comes_first(browser, con, written):
    store(con, ["p", "p", "q"])
    with visiting(browser, written(mine_t(con))) as page:
        expect(page.locator("main")).to_have_text(
            re.compile(
                "^There are no rulesCounted: 3 baskets.*under 2 baskets.*Only one product is in enough baskets"
            )
        )
        assert page.locator("input, .chart").count() == 0


def test_a_table_says_what_it_lacks_and_money_is_exact(browser, con, written):
    store(con, [list("abcdefgh")] * 2)
    with patch.object(contents, "MOST_ROWS", 40):
        path = written(mine_t(con, value="if(item = 'a', 2691356.06, 0)"))
    with visiting(browser, path, "view=rules&sort=rule_value&search=a") as page:
        assert cells(page, "rules")[0][-1] == "5,382,712.12"
        expect(page.locator("#rules .notice")).to_contain_text(
            re.compile(r"is in 4,118 rules, and \d+ of them are here.*of the 6,050 rules")
        )
        page.locator("#rules").get_by_role("link", name="a", exact=True).first.click()
        expect(page.locator("#companions .notice")).to_contain_text(
            re.compile(r"holds \d of its 7 companions")
        )


def test_in_a_notebook_links_stay_in_the_frame(browser, db, tmp_path):
    path = tmp_path / "notebook.html"
    with basketsql.mine("sales", db=db, **SALES, min_support="1%") as result:
        path.write_text(
            f'<meta charset="utf-8"><body style="margin: 0">{result.report()._repr_html_()}', encoding="utf-8"
        )
    with visiting(browser, path) as page:
        frame = page.frame_locator("iframe")
        frame.get_by_role("link", name="spaghetti").first.click()
        expect(frame.locator("h2")).to_have_text("spaghetti")
        frame.get_by_role("searchbox").fill("sauce")
        expect(frame.locator("#companions tbody tr")).to_have_count(1)


def test_a_result_from_postgres_shows_what_duckdbs_does(browser, db, written):
    select = "SELECT order_id, product_id, product, region, amount, day FROM sales WHERE month IN (6, 7)"
    options = {
        "basket": "order_id",
        "item": "product_id",
        "label": "product",
        "by": "region",
        "value": "amount",
    }
    seen = []
    with postgres_server() as url, psycopg.connect(url, autocommit=True) as server:
        server.execute(
            "CREATE TABLE summer (order_id INT, product_id INT, product TEXT, region TEXT, amount NUMERIC(9, 2), day DATE)"
        )
        with server.cursor().copy("COPY summer FROM STDIN") as copy:
            for row in db.sql(select).fetchall():
                copy.write_row(row)
        for source, engine in (("summer", server), (select, db)):
            for where in ("day < '2025-07-15'", "true"):
                basketsql.mine(source, db=engine, **options, where=where, into="summer_rules").close()
            with (
                patch.object(contents, "MOST_ROWS", 300),
                visiting(browser, written("summer_rules", engine)) as page,
            ):
                tables = [downloaded(page, "findings")]
                for tab in ("Rules", "Products", "Segments", "History"):
                    open_tab(page, tab)
                    tables.append(downloaded(page, tab.lower()))
            seen.append([sorted(str({**row, "First listed": None}) for row in table) for table in tables])
    assert seen[0] == seen[1]
    assert all(seen[0])


def test_findings_of_all_segments_come_strongest_first_and_an_empty_view_gives_the_true_reason(
    browser, db, written
):
    thresholds = {"min_support": "1%", "min_confidence": 0.9, "min_lift": 3}
    with basketsql.mine("sales", db=db, **SALES, by="store", **thresholds) as result:
        counts = result.findings.order("p_value").select("count").fetchall()
        with visiting(browser, written(result)) as page:
            assert [(int(row["Baskets"]),) for row in downloaded(page, "findings")] == counts
            page.select_option("#segment", "Campus")
            expect(page.locator("main")).to_contain_text("It has no rules")
            open_tab(page, "Rules")
            expect(page.locator("main")).to_contain_text("such as a confidence of 90.0%")
    with (
        basketsql.mine("sales", db=db, **SALES, rules=False, one_per="class") as result,
        visiting(browser, written(result)) as page,
    ):
        assert len(downloaded(page, "itemsets")) == result.summary["itemsets"]
        page.get_by_role("link", name="bread", exact=True).first.click()
        expect(page.locator("main")).to_contain_text("options leave some out")
