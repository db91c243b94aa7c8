"""Every tab of what an earlier release stored opens in the browser."""

import basketsql
from tests.integration.browsing import open_tab, visiting
from tests.publishing.test_stored_formats import RELEASES, made, release  # noqa: F401


def test_every_tab_opens(browser, release, made, tmp_path):  # noqa: F811
    for name in (*RELEASES[release], "nightly"):
        path = basketsql.report(f"mart.{name}", db=made / "shop.duckdb", output=tmp_path / "r.html")
        with visiting(browser, path) as page:
            for tab in page.locator("nav a").all_text_contents():
                open_tab(page, tab)
                assert page.locator(".counted").first.inner_text().startswith("Counted: ")
                if page.locator("main a.name").count():
                    page.locator("main a.name").first.click()
