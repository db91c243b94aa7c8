"""Opens a report in headless Chromium."""

import csv
import re
from contextlib import contextmanager

from playwright.sync_api import expect

_SLIP = re.compile(r"\b(undefined|NaN|null)\b")


@contextmanager
def visiting(browser, path, address="", width=1280, **options):
    """The open page. Leaving it checks that it fits its width, logged no error and fetched nothing."""
    page = browser.new_page(viewport={"width": width, "height": 900}, offline=True, **options)
    complaints, requests = [], []
    page.on("console", lambda message: message.type == "error" and complaints.append(message.text))
    page.on("pageerror", lambda error: complaints.append(error))
    page.on("request", lambda request: requests.append(request.url))
    page.goto(f"{path.as_uri()}#{address}")
    page.wait_for_selector("h2, iframe")
    yield page
    assert fits(page)
    assert complaints == []
    assert not _SLIP.search(page.locator("body").inner_text())
    assert [url for url in requests if not url.startswith(("data:", "blob:", path.as_uri()))] == []
    page.close()


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def open_tab(page, name):
    page.get_by_role("navigation").get_by_role("link", name=name).click()
    expect(page.locator("nav [aria-current]")).to_have_text(name)
    assert not _SLIP.search(page.locator("main").inner_text())


def cells(page, table):
    """The rows on the screen."""
    rows = page.locator(f"#{table} tbody tr:not(.divider)")
    return rows.evaluate_all("rows => rows.map(row => [...row.cells].map(cell => cell.textContent))")


def downloaded(page, table):
    with page.expect_download() as download:
        page.locator(f"#{table}").get_by_role("button", name="Download CSV").click()
    with download.value.path().open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def drawn_chart(page):
    chart = page.locator(".chart").first
    chart.scroll_into_view_if_needed()
    expect(chart).not_to_have_attribute("aria-busy", "true", timeout=20_000)
    return chart


def click_mark(page, trace=-1, point=0):
    """With the mouse, as a person would. It returns once the page has moved on."""
    mark = drawn_chart(page).locator(".scatterlayer .trace").nth(trace).locator(".point").nth(point)
    mark.scroll_into_view_if_needed()
    box, before = mark.bounding_box(), page.locator("h2").element_handle()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, steps=3)
    page.wait_for_selector(".hovertext")
    page.mouse.down()
    page.mouse.up()
    before.wait_for_element_state("hidden")
