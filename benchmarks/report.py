"""How large the journey's report is, and how soon Chromium shows it."""

import shutil
from statistics import median
from time import perf_counter

from playwright.sync_api import sync_playwright

import basketsql
from benchmarks import data
from benchmarks.racing import print_table

_TYPES = {"basket": "basket_id", "item": "product_type"}


def _seconds_to_open(browser, url):
    times = []
    for _ in range(3):
        page, started = browser.new_page(), perf_counter()
        page.goto(url)
        page.wait_for_selector("tbody tr, .map")
        times.append(perf_counter() - started)
        page.close()
    return f"{median(times):.1f}"


def report():
    data.prepare("journey")
    runs = {
        "0.1%, `customer` and `value`": {
            "min_support": "0.1%",
            "customer": "household_id",
            "value": "sales_value",
        },
        "count 50": {"min_count": 50},
        "the default run on products": {"item": "product_id"},
    }
    rows = []
    with data.connect() as con, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for name, options in runs.items():
            with basketsql.mine("journey", db=con, **_TYPES | options) as result:
                started = perf_counter()
                path = basketsql.report(result, output=data.WORK.absolute() / "report.html")
                figures = [
                    f"{result.summary['rules']:,}",
                    f"{perf_counter() - started:.1f}",
                    f"{path.stat().st_size / 1e6:.1f}",
                ]
            views = ("findings", "rules", "themes")
            rows.append(
                [
                    name,
                    *figures,
                    *(_seconds_to_open(browser, f"{path.as_uri()}#view={view}") for view in views),
                ]
            )
    print_table(
        "The report", ["", "rules", "written in, s", "MB", "opens in, s", "on its rules", "on its map"], rows
    )
