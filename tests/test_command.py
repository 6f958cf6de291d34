import os
import subprocess
import sys
import zipfile
from functools import cache

import pytest

from forest_core import cli
from forest_core.runtime.memory import BUDGET
from forest_core.runtime.uploads import offered
from tests.driving import ROOT, running_server, wait_until_idle
from tests.orchards import as_csv, orchard
from tests.scenes import Visit


@pytest.fixture
def options(monkeypatch, tmp_path):
    """Run the command until Streamlit would start, and return its options or its complaint."""
    monkeypatch.setattr("os.environ", {})
    monkeypatch.setattr(BUDGET, "room", BUDGET.room)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(offered, "_tables", {})
    monkeypatch.setattr(offered, "FOLDER", tmp_path / "class_data")
    monkeypatch.setattr(offered, "folder_faults", cache(offered.folder_faults.__wrapped__))
    offered.FOLDER.mkdir()
    for name in ("Our orchard.csv", "other.csv"):
        (tmp_path / name).write_bytes(as_csv(orchard()))
    monkeypatch.setattr("streamlit.web.bootstrap.load_config_options", lambda flag_options: None)

    def run(*flags):
        found = {}
        monkeypatch.setattr(
            "streamlit.web.cli._main_run", lambda file, args, flag_options: found.update(flag_options)
        )
        monkeypatch.setattr(sys, "argv", ["forest-lab", *flags])
        with pytest.raises(SystemExit) as ending:
            cli.main()
        return found or ending.value.code

    return run


def test_the_command_listens_on_loopback_unless_told_otherwise(options):
    assert options()["server_address"] == "127.0.0.1"
    chosen = options("--server.address=localhost", "--server.port", "8765")
    assert (chosen["server_address"], chosen["server_port"]) == ("localhost", 8765)


def test_every_visitor_gets_the_classs_tables_by_link(options):
    tables = "--data", "Our orchard.csv", "--target", "soil", "--data=other.csv", "--target=height"
    assert options(*tables, "--server.port", "8765", "--memory", "2000")["server_port"] == 8765
    assert os.environ["FOREST_LAB_MEMORY"] == "2000"
    page = Visit("playground", dataset="class_our_orchard", trees=3)
    assert page.link["dataset"] == "class_our_orchard" and page.move().sentence == page.sentence
    assert {"clay", "loam", "sand"} <= {trace.get("name") for trace in page.charts[0].traces}
    assert page.move(dataset="class_other").charts[0].title.startswith("Predictions")
    assert "does not offer" in page.move(dataset="class_gone").text


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--data", "absent.csv"], "Cannot open absent.csv"),
        (["--data", "other.csv", "--target", "Fruits"], "no column “Fruits”. It has “id”, “soil”"),
        (["--data", "other.csv", "--data", "./other.csv"], "Rename one"),
    ],
)
def test_a_bad_table_stops_the_command_with_the_cause(options, flags, cause):
    assert cause in options(*flags)


def test_targets_must_pair_with_tables(options, capsys):
    assert options("--target", "soil") == 2 and "once for each" in capsys.readouterr().err


def test_a_folder_offers_its_good_tables_and_names_the_bad(options, caplog):
    (offered.FOLDER / "good.csv").write_bytes(as_csv(orchard()))
    (offered.FOLDER / "bad.csv").write_bytes(b"")
    (offered.FOLDER / "README.md").write_text("Not a table.")
    (offered.FOLDER / "targets.toml").write_text('"good.csv" = "soil"')
    assert {slug: each.upload.table.target_name for slug, each in offered.tables().items()} == {
        "class_good": "soil"
    }
    assert caplog.messages == ["bad.csv cannot be offered. The file is empty."]
    assert "Mend or remove" in options()


def test_a_wheel_serves_the_app_from_any_folder(tmp_path, browser):
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    installed, elsewhere = tmp_path / "installed", tmp_path / "elsewhere"
    elsewhere.mkdir()
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(installed)
    site = installed / "forest_core" / "site"
    assert all((site / "pages" / page.name).exists() for page in ROOT.glob("pages/*.py"))

    command, environment = ("-m", "forest_core.cli"), {"PYTHONPATH": str(installed)}
    with running_server(command, cwd=elsewhere, env=environment) as server, browser.new_context() as context:
        page = context.new_page()
        page.goto(f"{server.url}/bootstrap?view=resample")
        wait_until_idle(page)
        assert page.locator(".js-plotly-plot").count() > 0
        # Streamlit's own colour would show if the packaged configuration had not been read.
        assert page.locator("h1").evaluate("heading => getComputedStyle(heading).color") == "rgb(11, 117, 99)"
