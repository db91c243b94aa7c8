"""The report in real headless Chromium."""

import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

import basketsql
from tests.helpers import mine_t, store

HOSTILE = [
    "</script><script>document.title='hit'</script>",
    "<img src=x onerror=document.title='hit'>",
    "<b>$style &amp;",
]


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@contextmanager
def visiting(browser, path, width=1280):
    """The open page. Leaving it checks that it logged no error and fetched nothing."""
    page = browser.new_page(viewport={"width": width, "height": 900}, offline=True)
    complaints, requests = [], []
    page.on("console", lambda message: message.type == "error" and complaints.append(message.text))
    page.on("pageerror", complaints.append)
    page.on("request", lambda request: requests.append(request.url))
    page.goto(path.as_uri())
    page.wait_for_selector("#matrix .main-svg")
    yield page
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert complaints == []
    assert [url for url in requests if not url.startswith(("data:", "blob:"))] == [path.as_uri()]
    page.close()


def first_cell(page, table, column=0):
    return page.locator(f"#{table} tbody tr").first.locator("td").nth(column)


@pytest.mark.parametrize("width", [1280, 380])
def test_pick_sort_and_search(browser, shop, tmp_path, width):
    with visiting(
        browser, basketsql.report("mart.affinity", db=shop, output=tmp_path / "r.html"), width
    ) as page:
        expect(page.locator("#figures")).to_contain_text("40,000")
        expect(page.locator("#left-out")).to_be_hidden()
        page.select_option("#product", "spaghetti")
        expect(first_cell(page, "companions")).to_have_text("pasta sauce")
        page.locator("#rules").get_by_role("button", name="Baskets").click()
        expect(first_cell(page, "rules")).to_contain_text("butter")
        page.fill("#search", "NORI was")
        expect(page.locator("#rules-count")).to_have_text("Showing 8 of 8.")
        expect(page.locator("#scatter .point")).to_have_count(8)


def test_segments(browser, shop, tmp_path):
    db = shutil.copy(shop, tmp_path)
    basketsql.mine(
        "sales", db=db, basket="order_id", item="product", by="store", customer="customer_id", into="a"
    ).close()
    with visiting(browser, basketsql.report("a", db=db, output=tmp_path / "r.html")) as page:
        page.fill("#search", "salmon lemons")
        page.select_option("#segment", "Harbour")
        expect(first_cell(page, "rules")).to_contain_text("salmon")
        expect(page.locator("#rules th").last).to_have_text("Customers")
        page.select_option("#segment", "Dunes")
        expect(page.locator("#rules-count")).to_have_text("Nothing to show.")


def test_names_stay_text(browser, con, tmp_path):
    store(con, [HOSTILE] * 2 + [["x"]])
    mine_t(con, into="a").close()
    with visiting(browser, basketsql.report("a", db=con, output=tmp_path / "r.html")) as page:
        assert sorted(page.locator("#product option").all_text_contents()) == sorted(HOSTILE)
        assert HOSTILE[2] in page.locator("#matrix .ytick").all_text_contents()
        assert page.title() == "What sells together: a"


@pytest.mark.parametrize(("items", "said"), [(1, "0rules"), (13, "of 1,577,940 rules")])
def test_no_rules_and_a_million(browser, con, tmp_path, items, said):
    store(con, [list(range(items))] * 2)
    mine_t(con, into="a").close()
    with visiting(browser, basketsql.report("a", db=con, output=tmp_path / "r.html")) as page:
        expect(page.locator("main")).to_contain_text(said)
