"""Every tab opens in Debian's Firefox too."""

import shutil

import pytest
from marionette_driver import Wait
from marionette_driver.marionette import Marionette

import basketsql
from tests.engines.servers import free_port


@pytest.fixture
def firefox(tmp_path):
    started = Marionette(
        bin=shutil.which("firefox-esr"),
        port=free_port(),
        headless=True,
        gecko_log=str(tmp_path / "firefox.log"),
    )
    started.start_session()
    yield started
    started.quit(in_app=False, clean=True)
    started.cleanup()


def test_every_tab_opens(firefox, db, written):
    given = {"source": "sales", "db": db, "item": "product", "into": "every"}
    baskets, who = {**given, "basket": "order_id"}, {"customer": "customer_id"}
    for as_of in ("2025-11-30", "2025-12-31"):
        basketsql.mine(**baskets, by="region", time="day", as_of=as_of, min_support="1%").close()
    basketsql.compare(**baskets, before="month <= 6", after="month > 6", min_support="1%").close()
    basketsql.sequences(**given, **who, time="day", max_length=2).close()
    basketsql.cluster(**baskets, method="neural").close()
    basketsql.classify(**baskets, target="lifestyle", holdout="month > 9").close()
    basketsql.predict("every", "sales", db=db, into="every")
    basketsql.baskets(**baskets, holding="bread").close()
    basketsql.related(**baskets | {"into": "lists"}).close()
    basketsql.recommend(**baskets | {"into": "lists"}, **who, time="day", repeats=True).close()

    def shown(selector):
        return Wait(firefox, timeout=30).until(
            lambda _: firefox.find_elements("css selector", selector), message=selector
        )

    opened = []
    for name in ("every", "lists"):
        firefox.navigate("about:blank")
        firefox.navigate(written(name, db).as_uri())
        for tab in [link.get_attribute("id") for link in shown("nav a")]:
            before = shown("h2")[0]
            shown(f"#{tab}")[0].click()
            Wait(firefox, timeout=30).until(lambda _, before=before: shown("h2")[0] != before, message=tab)
            assert shown(".counted")[0].text.startswith("Counted: ")
            for chart in firefox.find_elements("css selector", ".chart"):
                firefox.execute_script("arguments[0].scrollIntoView()", [chart])
                shown(".chart .point")
            opened.append(tab)
    assert len(opened) == 16
