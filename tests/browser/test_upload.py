"""A real upload: its form, its way through the course, and all that it has to survive."""

import csv
import io

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.acting import bring, go, go_to, press
from tests.driving import link_of, running_server, slider_of, wait_until_idle
from tests.orchards import as_csv, as_workbook, orchard

NAMES = [
    "[link](http://a.example)",
    "<http://a.example> a@b.org",
    "www.a.example http://b.org",
    ":smile: :red[x] :streamlit:",
    ":material/home: -> -- <= ~= <-> >=",
    "$x^2$ $$y$$ `z` *w* ~~v~~",
    "<a href='b'>x</a> &amp;",
    "%{x} <b>y</b><br> \\*",
    "![i](x.png) #1 | _u_",
]
LABELS = ["=1+1", "a%{z}<i>$b$"]
MARKUP = "a, img, em, code, del, .katex, [role=img], [class*=stMarkdownColored], [class*=stMarkdownBadge]"


def hostile_file():
    """Five columns have gaps and the rest are words, so that the list of changes names every one."""
    rng, text = np.random.default_rng(0), io.StringIO()
    writer = csv.writer(text)
    writer.writerow([*NAMES, "class"])
    for row in range(60):
        numbers = rng.normal(size=5).round(2).tolist() if row != 9 else [""] * 5
        writer.writerow([*numbers, *rng.choice(["on", "off"], len(NAMES) - 5), rng.choice(LABELS)])
    return {"name": ":blue[my] www.b.org.csv", "mimeType": "text/csv", "buffer": text.getvalue().encode()}


def seen(locator):
    return "\n".join(locator.all_text_contents())


def downloaded(page):
    with page.expect_download() as download:
        page.locator(".st-key-predictions button").click()
    return list(csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines()))


def test_an_upload_stays_text_and_follows_its_owner(open_page):
    page = open_page("your_data")
    page.locator("input[type=file]").set_input_files(hostile_file())
    page.locator(".preview").wait_for(timeout=120_000)
    wait_until_idle(page)
    assert ":blue[my] www.b.org.csv · 60 rows × 10 columns" in seen(page.locator(".file-bar"))
    for place in (page.locator(".review li"), page.locator(".preview")):
        assert [name for name in NAMES if name not in seen(place)] == []
        assert place.locator(MARKUP).count() == 0

    go_to(page, "Errors")
    rows = downloaded(page)
    assert [int(row["row in file"]) for row in rows] == list(range(2, 62))
    assert {row["actual class"] for row in rows} == {"'=1+1", LABELS[1]}

    go_to(page, "Importance")
    ticks = page.locator(".st-key-picture .ytick text")
    assert sorted(tick[:12] for tick in ticks.all_text_contents()) == sorted(name[:12] for name in NAMES)
    assert ticks.locator("a, tspan").count() == 0

    go_to(page, "New rows")
    page.locator("input[type=file]").set_input_files(hostile_file())
    page.get_by_text("has predicted").wait_for(timeout=120_000)
    assert len(downloaded(page)) == 60

    page.get_by_text("Take it through the lessons").click()
    page.wait_for_url("**/tree?*")
    wait_until_idle(page)
    chart = page.locator(".st-key-picture")
    assert link_of(page)["dataset"] == "upload" and chart.locator(".xtitle").text_content() in NAMES
    assert sorted(chart.locator(".legendtext").all_text_contents()) == sorted(LABELS)
    page.locator(".st-key-next a").click()
    wait_until_idle(page)
    assert link_of(page)["dataset"] == "upload"


def test_every_control_of_the_form_changes_the_table_and_a_refused_change_springs_back(open_page):
    page, frame = open_page("your_data"), orchard()
    frame.loc[::10, "girth"] = -999
    bring(page, as_workbook(first=frame, second=orchard(60)), "orchard.xlsx")
    press(page, "Yes, predict that")
    expect(page.locator(".doubt")).to_have_count(0)
    press(page, "Regression")
    expect(page.locator(".refusal")).to_contain_text("That change was not made")
    expect(page.get_by_role("button", name="Classification")).to_have_attribute("aria-pressed", "true")
    press(page, "Dismiss")

    heading = page.locator(".preview thead")
    page.get_by_label("Columns left out").select_option("soil")
    expect(heading).to_contain_text("soiltext, left out")
    press(page, "Bring back id")
    expect(heading).not_to_contain_text("idnumber, left out")
    page.get_by_label("-999 in girth").check()
    expect(page.locator(".caution", has_text="may be a code")).to_have_count(0)
    page.get_by_label("Type of the column").select_option("grade")
    press(page, "Text")
    expect(heading).to_contain_text("gradetext")
    page.get_by_label("Which column").select_option("height")
    expect(page.locator(".sentence")).to_contain_text("“height”")
    page.get_by_label("Sheet").select_option("second")
    expect(page.locator(".file-bar")).to_contain_text("60 rows")
    expect(page.locator(".sentence")).to_contain_text("“fruit”")

    go_to(page, "New rows")
    bring(page, as_csv(orchard(9)), "new.csv")
    expect(page.locator(".sentence")).to_contain_text("9 rows")
    go_to(page, "Table")
    bring(page, as_csv(orchard().assign(label=[f"c{row % 31}" for row in range(90)])))
    page.locator(".refusal").get_by_label("Which column").select_option("soil")
    expect(page.locator(".sentence")).to_contain_text("“soil”")

    token = page.evaluate("JSON.parse(sessionStorage['forest-lab table']).token")
    with page.expect_request(lambda request: request.method == "DELETE" and token in request.url):
        press(page, "Forget this table")
    expect(page.locator(".invitation")).to_be_visible()
    page.wait_for_function("async () => !(await (await caches.open('forest-lab files')).keys()).length")
    assert "orchard" not in page.evaluate("JSON.stringify([sessionStorage, localStorage])")


@pytest.mark.parametrize("site", ["localhost", "college.test"])
def test_a_table_and_its_new_rows_survive_reloads_and_a_restart_in_another_sites_frame(browser, site):
    """Inside a page of plain HTTP, but for localhost's, a browser offers no encryption and no cache."""
    with browser.new_context(viewport={"width": 1366, "height": 768}) as context:
        outer = context.new_page()

        def load():
            outer.goto(f"http://{site}:{first.port}/_stcore/health")
            embedding = f'<iframe src="{first.url}/your_data" width="1300" height="740">'
            outer.evaluate("html => document.body.innerHTML = html", embedding)
            frame = outer.locator("iframe").element_handle().content_frame()
            wait_until_idle(frame)
            return frame

        with running_server() as first:
            page = load()
            assert page.evaluate("isSecureContext") == (site == "localhost")
            bring(page, as_csv(orchard()))
            page.get_by_label("Which column").select_option("soil")
            expect(page.locator(".sentence")).to_contain_text("“soil”")
            go_to(page, "New rows")
            bring(page, as_csv(orchard(9)), "new.csv")
            expect(page.locator(".sentence")).to_contain_text("9 rows")
            predicted = page.locator(".st-key-picture").inner_text()
            expect(load().locator(".sentence")).to_contain_text("“soil”")
        with running_server(port=first.port):
            page = load()
            go_to(page, "New rows")
            assert page.locator(".st-key-picture").inner_text() == predicted


def drop_on_the_server(page, server):
    """As it does with a table that has been idle."""
    token = page.evaluate("JSON.parse(sessionStorage['forest-lab table']).token")
    assert page.request.delete(f"{server}/api/upload?token={token}").ok


def test_a_dropped_table_comes_back_and_a_lost_one_is_asked_for(open_page, server):
    page = open_page("your_data")
    bring(page, as_csv(orchard()))
    page.locator(".preview").wait_for()
    go(page, "playground?dataset=upload&trees=20")
    wait_until_idle(page)
    drop_on_the_server(page, server)
    slider_of(page, "trees").press("ArrowRight")
    expect(page.locator(".sentence")).to_contain_text("21 trees")
    expect(page.locator(".st-key-picture")).to_contain_text("girth")
    copy = "async () => (await (await caches.open('forest-lab files')).matchAll()).at(-1).text()"
    assert "girth" not in page.evaluate(copy)

    other_tab = open_page(page.url.removeprefix(f"{server}/"))
    page.evaluate("caches.delete('forest-lab files')")
    drop_on_the_server(page, server)
    page.reload()
    expect(page.locator(".failure")).to_contain_text("no copy of “orchard.csv”")
    page.locator(".st-key-next a").click()
    for tab in page, other_tab:
        wait_until_idle(tab)
        expect(tab.locator(".st-key-picture")).to_contain_text("Bring the file")
        assert link_of(tab)["dataset"] == "upload"


def test_an_upload_that_a_reload_or_the_network_cuts_off_says_so(open_page):
    page = open_page("your_data")
    page.route("**/api/upload/file*", lambda route: None)
    with page.expect_request("**/api/upload/file*"):
        bring(page, as_csv(orchard()))
    page.reload()
    expect(page.locator(".refusal")).to_contain_text(
        "“orchard.csv” was not loaded. The upload was interrupted"
    )
    page.route("**/api/upload/file*", lambda route: route.abort())
    bring(page, as_csv(orchard()), "again.csv")
    expect(page.locator(".refusal")).to_contain_text("“again.csv” was not loaded. The upload was interrupted")


def test_new_rows_are_predicted_by_the_forest_that_was_tuned(open_page):
    page = open_page("your_data")
    bring(page, as_csv(orchard()))
    page.get_by_label("Which column").select_option("soil")
    expect(page.locator(".sentence")).to_contain_text("“soil”")
    go_to(page, "Errors")
    slider_of(page, "trees").press("Home")
    for _ in range(3):
        page.locator(".st-key-next a").click()
        wait_until_idle(page)
    bring(page, as_csv(orchard(9)), "new.csv")
    expect(page.locator(".sentence")).to_contain_text("9 rows")
    # One full tree gives all its vote to one class.
    assert page.locator(".st-key-picture td:last-child").all_inner_texts() == ["100.0%"] * 8
    go_to(page, "Table")
    go_to(page, "Errors")
    assert link_of(page)["trees"] == "1"


def test_new_rows_outlast_a_change_of_target_or_columns(open_page):
    page = open_page("your_data")
    bring(page, as_csv(orchard()))
    go_to(page, "New rows")
    bring(page, as_csv(orchard(9).drop(columns="fruit")), "new.csv")
    expect(page.locator(".sentence")).to_contain_text("9 rows")
    go_to(page, "Table")
    page.get_by_label("Which column").select_option("soil")
    expect(page.locator(".sentence")).to_contain_text("“soil”")
    go_to(page, "New rows")
    expect(page.locator(".sentence")).to_contain_text("new.csv. The new table lacks “fruit”")
    go_to(page, "Table")
    page.get_by_label("Columns left out").select_option("fruit")
    expect(page.get_by_label("Bring back fruit")).to_be_visible()
    go_to(page, "New rows")
    expect(page.locator(".sentence")).to_contain_text("“soil” for 9 rows of new.csv")
