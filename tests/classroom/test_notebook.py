"""The lab notebook: its solutions run, and its checks tell right answers from wrong ones."""

import json
import re
import subprocess
import sys

import nbformat
import pytest
from nbclient import NotebookClient

from forest_core.classroom.notebook import files
from tests.driving import ROOT
from tests.orchards import as_workbook, clinic
from tests.scenes import Visit

SOLVED, BLANK = ([cell.code for cell in files.cells(solved=solved)] for solved in (True, False))
JURIES = "juries = [(a[~drew], truth) for a, drew, truth in zip(answers.T, in_bag.T, y)]; "
WRONG = {
    "bootstrap": {
        "return rng.permutation(n)": "with replacement",
        "return rng.integers(n - 1, size=n)": "all the rows",
        "return rng.integers(1, n + 1, size=n)": "all the rows",
        "return np.unique(rng.integers(n, size=n))": "exactly n",
        "return np.random.randint(n, size=n)": "from rng",
        "return np.random.default_rng(0).integers(n, size=n)": "all the rows",
        "return rng.random(n) * n": "whole numbers",
        "return np.full(n, rng.permutation(n)[0])": "same chance|afresh",
        "return rng.integers(50, size=50)": "any n",
        "pass": "exactly n",
    },
    "vote": {
        "return answers.mean(axis=0).round()": "winners here",
        "return np.median(answers, axis=0)": "no majority",
        "return answers[0]": "winners here",
        "return [np.bincount(row).argmax() for row in answers]": "each column",
        "return [np.bincount(column).max() for column in answers.T]": "winners here",
        "return [np.bincount(column[:5]).argmax() for column in answers.T]": "every tree",
    },
    "out_of_bag_error": {
        "return np.mean(vote(answers) != y)": "must not vote",
        "return np.mean((answers != y)[~in_bag])": "Vote on each row",
        JURIES + "return np.mean([np.bincount(a, minlength=1).argmax() != t for a, t in juries])": "no jury",
        JURIES + "return sum(vote(a[:, None])[0] != t for a, t in juries if len(a)) / len(y)": "no jury",
        JURIES + "return np.mean([vote(a[:, None])[0] == t for a, t in juries if len(a)])": "is wrong, not",
        JURIES + "return np.mean([np.mean(a != t) for a, t in juries if len(a)])": "1/3",
        JURIES + "return np.mean([a[0] != t for a, t in juries if len(a)])": "is wrong",
        "return 1 / 3": "every jury",
        "pass": "one number",
    },
}
ALSO_RIGHT = {
    "bootstrap": "return [rng.choice(n) for _ in range(n)]",
    "vote": "return [max(set(column), key=lambda k: (list(column).count(k), k)) for column in answers.T]",
    "out_of_bag_error": JURIES + "return np.mean([vote(a[:, None])[0] != t for a, t in juries if len(a)])",
}


@pytest.fixture(scope="module")
def names():
    found = {}
    for code in SOLVED[:-2]:
        exec(code, found)
    return found


def run(names, function, answer=None):
    (code,) = (code for code in BLANK if f"def {function}(" in code)
    exec(re.sub("raise NotImplementedError.*", answer, code) if answer else code, dict(names))


@pytest.mark.parametrize(("function", "answer"), [(name, each) for name in WRONG for each in WRONG[name]])
def test_a_wrong_answer_is_told_what_is_wrong(names, function, answer):
    with pytest.raises(AssertionError, match=WRONG[function][answer]):
        run(names, function, answer)


@pytest.mark.parametrize("function", WRONG)
def test_the_students_copy_has_no_answer_and_takes_any_right_one(names, function, capsys):
    with pytest.raises(NotImplementedError):
        run(names, function)
    run(names, function, ALSO_RIGHT[function])
    assert capsys.readouterr().out.startswith("Right.")
    assert sum(solved != blank for solved, blank in zip(SOLVED, BLANK, strict=True)) == len(WRONG)


def test_the_solutions_run_in_a_real_kernel(tmp_path):
    page = Visit("teach", view="notebook")
    blank, solved = (
        nbformat.reads(page.download(f"download_{name}"), 4) for name in ("notebook", "solutions")
    )
    for each in blank, solved:
        nbformat.validate(each)
    assert json.dumps(blank).count("NotImplementedError") == 3
    NotebookClient(solved, resources={"metadata": {"path": tmp_path}}).execute()
    outputs = [each for cell in solved.cells[1::2] for each in cell.outputs]
    text = "".join(each.get("text", "") for each in outputs)
    assert text.count("Right.") == 3 and "rho = " in text and "Warning" not in text
    assert sum("application/vnd.plotly.v1+json" in each.get("data", {}) for each in outputs) == 5


def test_the_library_alone_serves_a_students_own_table(tmp_path):
    (tmp_path / "forest_core.zip").write_bytes(Visit("teach", view="notebook").download("download_library"))
    (tmp_path / "mine.xlsx").write_bytes(as_workbook(Visits=clinic(20)))
    cells = "\n".join([SOLVED[0], *SOLVED[-2:]]).replace('None, "species"', '"mine.xlsx", "pulse"')
    script = (
        "import sys; sys.path.insert(0, 'forest_core.zip')\n"
        + cells.replace(".show()", "")
        + "\nprint(*(m.__file__ for name, m in sys.modules.items() if name.startswith('forest_core')))"
    )
    printed = subprocess.check_output([sys.executable, "-X", "utf8", "-c", script], cwd=tmp_path).decode()
    assert "RandomForestRegressor" in printed and "held out together" in printed
    assert "forest_core.zip" in printed and str(ROOT) not in printed


def test_the_notebook_installs_all_that_the_library_imports():
    source = "".join(
        path.read_text("utf-8") for name in files.LIBRARY for path in (files.PACKAGE / name).rglob("*.py")
    )
    imported = {
        *re.findall(r"(?m)^ *(?:from (?=\S+ import )|import )(\w+)", source)
    } - sys.stdlib_module_names
    named = {re.split("[>=]", each)[0].replace("-", "_") for each in files.REQUIREMENTS}
    with_scikit_learn = {"sklearn", "numpy", "scipy", "joblib", "threadpoolctl"}
    assert imported - named - with_scikit_learn == {"forest_core"}
