"""What the report says must be true for a reader who did not run it."""

import re
from unittest.mock import patch

import pytest
from playwright.sync_api import expect

import basketsql
from basketsql.page import contents
from tests.helpers import records, store
from tests.integration.browsing import cells, downloaded, drawn_chart, open_tab, visiting

SALES = {"basket": "order_id", "item": "product"}


def said(page):
    """Without the marks that keep a name's direction to itself."""
    return re.sub("[\u2068\u2069]", "", page.locator("main").inner_text())


def test_every_tab_starts_with_what_was_counted_and_shows_no_filter(browser, db, written):
    options = {
        "time": "day",
        "allow_for": "region",
        "where": "store <> 'Harbour' AND month > 2",
        "exclude": "cola",
    }
    with basketsql.mine("sales", db=db, basket="order_id", item="product", **options) as result:
        summary, path = result.summary, written(result)
    with visiting(browser, path) as page:
        for tab in ("Findings", "Map", "Rules", "Products"):
            open_tab(page, tab)
            assert page.locator("h2 + .counted").inner_text() == (
                f"Counted: {summary['baskets']:,} baskets, from 1 Mar 2025 to 31 Dec 2025. Only part of the data was "
                f"read, by a filter that is not shown here. Some products were left out. Anything in under "
                f"{summary['min_count']} baskets is left out. Allowed for: how common each product is, the size of the "
                f"basket, the date and the region."
            )
        open_tab(page, "About")
        assert "Harbour" not in said(page)


def test_seasonal_findings_have_their_weeks_and_can_be_left_out(browser, con, written):
    con.execute("""CREATE TABLE t AS SELECT basket, DATE '2024-01-01' + (basket // 20)::INT AS day, unnest(CASE
                       WHEN basket // 20 BETWEEN 329 AND 356 AND basket % 4 = 0 THEN ['goose', 'stuffing']
                       WHEN basket % 10 = 1 THEN ['tea', 'jam'] ELSE ['p' || hash(basket) % 9, 'q' || hash(-basket) % 9]
                   END) AS item FROM range(7280) AS baskets (basket)""")
    result = basketsql.mine("t", db=con, basket="basket", item="item", time="day")
    with visiting(browser, written(result)) as page:
        seasonal = page.locator("li:has(.badge)")
        expect(seasonal).to_have_text(
            [re.compile("^Seasonal.*goose.*100.0% of them in the four weeks from 25 Nov 2024")]
        )
        page.get_by_label("Only steady findings").check()
        expect(seasonal).to_have_count(0)
        page.reload()
        assert {"tea", "jam"} <= {name for row in downloaded(page, "findings") for name in row.values()}
        assert "goose" not in said(page)


@pytest.mark.parametrize(
    ("limits", "words"),
    [
        ({"max_gap": 30}, "within 30 days"),
        ({"max_gap": "4w"}, "within 4 weeks"),
        ({"min_gap": "1 week", "max_span": "60 days"}, "at least 1 week later and within 60 days"),
    ],
)
def test_a_sequence_says_how_soon(browser, db, written, limits, words):
    result = basketsql.sequences(
        "sales", db=db, customer="customer_id", item="product", time="day", max_length=2, **limits
    )
    [rule] = records(result.rules.filter("rule = 'coffee machine => coffee pods'"))
    with visiting(browser, written(result)) as page:
        assert "the visits of 3,000 customers, from 1 Jan 2025 to 31 Dec 2025" in said(page)
        assert (
            f"{rule['confidence']:.1%} of customers who bought coffee machine bought coffee pods on a later visit, {words}."
            in said(page)
        )


def test_a_comparison_names_its_periods_and_gives_shares_first(browser, db, written):
    periods = {"before": "month <= 5", "after": "month = 7"}
    result = basketsql.compare(
        "sales", db=db, **SALES, **periods, time="day", before_label="spring", after_label="July"
    )
    [rule] = records(result.changes.filter("rule = 'cream => strawberries'"))
    moved = records(result.item_changes.filter("change IS NOT NULL"))
    with visiting(browser, written(result)) as page:
        assert (
            f"{result.summary['baskets_before']:,} baskets in spring from 1 Jan 2025 to 31 May 2025"
            in said(page)
        )
        assert "in July from 1 Jul 2025 to 31 Jul 2025" in said(page)
        shares = re.search(r"From ([\d.]+)% in spring to ([\d.]+)% in July", said(page)).groups()
        assert list(map(float, shares)) == pytest.approx(
            [100 * rule[f"support_{each}"] for each in periods], rel=0.01
        )
        page.get_by_role("link", name="See them all").click()
        listed = {row["Name"]: float(row["Growth"]) for row in downloaded(page, "items")}
        assert listed == pytest.approx({row["label"]: row["growth"] for row in moved}, rel=1e-5) != {}
    with visiting(browser, written(basketsql.compare("sales", db=db, **SALES, **periods))) as page:
        assert "this page cannot say which they are" in said(page)


def test_attributes_and_classes_are_in_plain_words(browser, db, written):
    people = {"source": "dim_customer", "db": db, "layout": "attributes", "basket": "customer_id"}
    basketsql.classify(**people, target="has_app", holdout="customer_id % 4 = 0", into="people").close()
    basketsql.predict("people", "dim_customer", db=db, into="people")
    basketsql.mine(**people, min_support="3%", into="people").close()
    basketsql.cluster(**people, into="people").close()
    wanted = {
        "Findings": "of customers with age 18 to ",
        "Rules": "Customers with",
        "Groups": "lifestyle: student",
        "Classifier": "Rules that predict has app for a customer",
        "Predictions": "What is predicted for has app",
    }
    with visiting(browser, written("people", db)) as page:
        for tab, words in wanted.items():
            open_tab(page, tab)
            assert words in said(page)
            assert not re.search(r"=|basket|bought|true|false|\w_\w", said(page))
        open_tab(page, "About")
        open_tab(page, "Classifier")
        assert "of 750 customers that it had not seen" in said(page)


def test_parents_and_named_items_go_by_their_labels(browser, db, written):
    given = {"source": "sales", "db": db, "basket": "order_id", "item": "product_id", "label": "product"}
    with visiting(
        browser, written(basketsql.mine(**given, taxonomy="class", min_support="2%")), "view=products"
    ) as page:
        assert "Drinks (class)" in [row["Name"] for row in downloaded(page, "products")]
    [(bread,)] = db.sql("SELECT DISTINCT product_id FROM sales WHERE product = 'bread'").fetchall()
    result = basketsql.baskets(**given, holding=bread, lacking="jam", customer="customer_id")
    with visiting(browser, written(result)) as page:
        expect(page.locator("h2")).to_have_text(
            f"{result.summary['baskets']:,} baskets with bread, and without jam"
        )


def test_a_slow_seller_says_what_it_lacks_and_a_page_of_its_own_has_it(browser, db, written):
    basketsql.related(
        "sales", db=db, **SALES, customer="customer_id", taxonomy="subclass", value="amount", into="box"
    ).close()
    with patch.object(contents, "MOST_ROWS", 200):
        with visiting(browser, written("box", db), "product=feta") as page:
            assert "At risk\n880.28" in said(page)
            expect(page.locator(".notice")).to_contain_text(
                ["ask for a report on just that product", "alternatives are not here"]
            )
        with visiting(browser, written("box", db, item="feta"), "product=feta") as page:
            assert "This page is only about feta." in said(page)
            page.locator("#alternatives").get_by_role("link", name="halloumi").click()
            expect(page.locator(".notice").first).to_contain_text("made for other products")


def test_a_page_of_some_products_has_all_their_rules_and_no_others(browser, db, written):
    with basketsql.mine("sales", db=db, **SALES, min_support="0.5%") as result:
        path = written(result, item=["bread", "salsa"])
        rules = (
            result.rules.filter("list_has_any(antecedent || consequent, ['bread', 'salsa'])")
            .select("count")
            .fetchall()
        )
    with visiting(browser, path, "view=rules&every=1") as page:
        assert sorted((int(row["Baskets"]),) for row in downloaded(page, "rules")) == sorted(rules)


def test_the_history_goes_by_night_and_marks_news_and_thin_days(browser, con, written):
    con.execute("""CREATE TABLE t AS SELECT basket, DATE '2024-01-01' + (basket // 200)::INT AS day, basket % 2 AS shop,
                       unnest(CASE WHEN basket % 10 < 2 THEN ['tea', 'jam']
                           WHEN basket % 10 = 2 AND basket // 1400 = 6 THEN ['goose', 'stuffing']
                           ELSE ['p' || hash(basket) % 9, 'q' || hash(-basket) % 9] END) AS item
                   FROM range(12600) AS baskets (basket) WHERE basket // 200 <> 52 OR basket % 200 < 20""")
    for as_of in ("2024-02-11", "2024-02-18", "2024-02-25", "2024-03-03"):
        dated = {"time": "day", "window": "7 days", "as_of": as_of}
        basketsql.mine("t", db=con, basket="basket", item="item", by="shop", **dated, into="a").close()
    with visiting(browser, written("a", con), "view=history") as page:
        assert "Thin days, with under half the usual baskets: 22 Feb 2024." in said(page)
        everything = cells(page, "history")
        page.get_by_role("link", name="goose").click()
        expect(page.locator("h2")).to_have_text("shop 0: goose + stuffing")
        assert "It was new on 18 Feb 2024. It was gone on 25 Feb 2024." in said(page)
        assert [(row[0], *row[-2:]) for row in cells(page, "course")][1:3] == [
            ("25 Feb 2024", "Gone", "22 Feb 2024"),
            ("18 Feb 2024", "New", ""),
        ]
        expect(drawn_chart(page).locator(".annotation-text")).to_have_text(["New", "Gone"])
        page.get_by_role("link", name="All findings").click()
        page.wait_for_selector("#history")
        assert cells(page, "history") == everything


def test_on_a_phone_the_chosen_segment_is_in_the_grid(browser, con, written):
    store(con, ["pq", "rs", "t", "u"] * 500)
    con.execute("ALTER TABLE t ADD shop TEXT; UPDATE t SET shop = 's' || (10 + basket // 80)")
    path = written(basketsql.mine("t", db=con, basket="basket", item="item", by="shop"))
    with visiting(browser, path, "view=segments&segment=s33", width=360) as page:
        expect(drawn_chart(page).locator(".xtick").last).to_contain_text("s33")


def test_each_kind_of_trip_has_its_shares_its_marks_and_its_place_on_the_grid(browser, db, written):
    result = basketsql.cluster("sales", db=db, **SALES, value="amount", method="neural")
    clusters, marks = records(result.clusters), records(result.cluster_items.filter("cluster = 2"))
    money = (
        clusters[0]["mean_value"]
        * clusters[0]["members"]
        / float(db.sql("SELECT sum(amount) FROM sales").fetchall()[0][0])
    )
    with visiting(browser, written(result), width=360) as page:
        assert f"{clusters[0]['share']:.1%} of baskets, and {money:.1%} of the money." in said(page)
        boxes = [each.bounding_box() for each in page.locator(".grid > div").all()]
        rows, columns = (sorted({box[way] for box in boxes}) for way in "yx")
        assert [(rows.index(box["y"]) + 1, columns.index(box["x"]) + 1) for box in boxes] == [
            (row["grid_row"], row["grid_column"]) for row in clusters
        ]
        page.locator(".grid a").nth(1).click()
        listed = {row["Name"]: float(row["Share"]) for row in downloaded(page, "marks")}
        assert listed == pytest.approx({row["label"]: row["share"] for row in marks}, rel=1e-5)


def test_lists_for_the_next_visit_are_totals(browser, db, written):
    result = basketsql.recommend(
        "sales", db=db, **SALES, customer="customer_id", time="day", repeats=True, holdout="month > 9"
    )
    totals = result.recommendations.aggregate(
        "label, count(*), count(*) FILTER (reason NOT LIKE 'not %')"
    ).fetchall()
    with visiting(browser, written(result)) as page:
        assert f"the list held {result.summary['holdout']['recall']:.1%} of what was bought" in said(page)
        listed = downloaded(page, "offers")
        assert {(row["Product"], int(row["Customers"]), int(row["Bought before"])) for row in listed} == set(
            totals
        )
