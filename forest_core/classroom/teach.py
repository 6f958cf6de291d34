"""/teach: a demo, a lecture and a lab, ready to give."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict
from functools import partial
from itertools import accumulate
from typing import Any

from forest_core.classroom import lab_sheet, plans
from forest_core.classroom.course import step_named
from forest_core.classroom.handouts import Item, handout
from forest_core.classroom.lab_sheet import TASKS
from forest_core.classroom.lectures import Lecture, core_lecture
from forest_core.classroom.notebook import files
from forest_core.classroom.textbooks import BOOKS
from forest_core.lab.common import SEED
from forest_core.lab.controls import Switch
from forest_core.lab.lesson import Lesson
from forest_core.lab.scene import Panel, Table
from forest_core.lab.stage import Stage

LESSON = Lesson("teach", "Teach", "A demo, a lecture and a lab, ready to give.")
PROJECTOR = Switch("projector", "Open the links in presentation mode", True)
ANSWERS = Switch("with_key", "Show the answers here", False)

ROUTINE = "At each stop, ask first. Where a step has a Predict question, take guesses before you uncover it."
LAB_ROUTINE = "Open each link, make any prediction that it asks for, and then move only what the task names."

MOST_MEGABYTES = 20
"""For an offline file."""

_NOTEBOOK_PARTS = {
    "What students do": [
        "1\\. Write the bootstrap",
        "2\\. Write the vote",
        "3\\. Write the out-of-bag error",
        "4\\. Run `diagnose` on a table of their choice",
    ],
    "It goes with": [
        "[Rows fall into the bag](step:bootstrap/draws)",
        "[The trees' mistakes](step:random_forest/mistakes)",
        "[The free test](step:out_of_bag/free_test)",
        "[The floor](step:variance/floor)",
    ],
}

_OFFERS = {
    "Use ours": [
        ("teach?view=demo", "Give a demo", "Ten minutes on why a forest beats its trees."),
        ("teach?view=lecture", "Give a lecture", "The whole course in fifty minutes, with your cues."),
        ("teach?view=lab", "Set a lab", "A sheet to print, and its key for any seed."),
    ],
    "Run your own class": [
        ("teach?view=my_lecture", "Build a lecture or homework", "Collect any views, and share one link."),
        ("room", "Open a room", "Each phone grows a tree, and the class is the forest."),
        ("teach?view=hand_ins", "Mark the hand-ins", "Drop them all in, for one table and a CSV."),
    ],
    "Prepare": [
        (
            "teach?view=notebook",
            "Hand out a notebook",
            "Students write bagging in Python, and it checks them.",
        ),
        ("teach?view=offline", "Take it offline", "One file, or a SCORM package for Moodle or Canvas."),
        ("teach?view=textbooks", "Follow a textbook", "Which step goes with which section of ISL and ESL."),
    ],
}


@LESSON.step("Start")
def start(stage: Stage) -> None:
    stage.ask(
        "Teach with Forest Lab", "Your students need no accounts, and need not have met a model before."
    )
    stage.show(Panel("teach/start", _OFFERS))


@LESSON.step("Demo")
def demo(stage: Stage) -> None:
    show_plan(stage, plans.demo(), plans.DEMO_MINUTES)


@LESSON.step("Lecture")
def lecture(stage: Stage) -> None:
    show_plan(stage, plans.lecture(), plans.LECTURE_MINUTES)


def show_plan(stage: Stage, talk: Lecture, minutes: Mapping[str, int]) -> None:
    stage.ask(talk.title, ROUTINE)
    mode = "&present=true" if stage.control(PROJECTOR) else ""
    rows = [
        {"title": slide.title, "link": slide.link + mode, "when": when, "cues": plans.STOPS[name].cues}
        for slide, name, when in zip(talk.slides, minutes, _timetable(minutes), strict=True)
    ]
    links = {"give": talk.link(present=True), "open": talk.link()}
    stage.show(Panel("teach/plan", {"rows": rows, **links, **_to_save(talk, stage.step.slug)}))

    def notes() -> str:
        items = (
            Item(f"{row['when']}. {slide.title}", f"{_root(stage)}{row['link']}", slide.note)
            for row, slide in zip(rows, talk.slides, strict=True)
        )
        return handout(talk.title, ROUTINE, items)

    stage.download("download_notes", "Download the notes", f"forest-lab-{stage.step.slug}-notes.html", notes)


def _timetable(minutes: Mapping[str, int]) -> Iterator[str]:
    for length, end in zip(minutes.values(), accumulate(minutes.values()), strict=True):
        yield f"Minutes {end - length} to {end}"


@LESSON.step("Lab")
def lab(stage: Stage) -> None:
    stage.ask(
        "A lab sheet, with a key for your seed",
        "The tasks follow the course. Each seed has its own data and answers, so give each group another.",
    )
    seed = stage.control(SEED)
    stage.caption(
        "Students can open this page too. An update can change a seed's draws: make a new key then."
    )

    for name, with_answers in ("lab sheet", False), ("answer key", True):
        page = partial(_lab_page, f"Forest Lab: {name}, seed {seed}", _root(stage), seed, with_answers)
        file_name = f"forest-lab-{name.replace(' ', '-')}-seed-{seed}.html"
        stage.download(f"download_{name.replace(' ', '_')}", f"Download the {name}", file_name, page)
    shown = stage.control(ANSWERS)
    tasks = [{"question": task.question, "link": task.link(seed), "answer": []} for task in TASKS]
    stage.show(Panel("teach/lab", tasks))
    if shown:
        answered = zip(tasks, lab_sheet.answers(seed), strict=True)
        stage.show(Panel("teach/lab", [task | {"answer": lines} for task, lines in answered]))


def _lab_page(title: str, root: str, seed: int, with_answers: bool) -> str:
    boxes = map("\n".join, lab_sheet.answers(seed)) if with_answers else [""] * len(TASKS)
    items = (Item(task.question, root + task.link(seed), box) for task, box in zip(TASKS, boxes, strict=True))
    return handout(title, LAB_ROUTINE, items)


@LESSON.step("Notebook")
def notebook(stage: Stage) -> None:
    stage.ask(
        "A notebook, for students who know some NumPy",
        "They write the three ideas of a forest, in a few lines each. Every cell checks their answer, and "
        "says what is wrong. Give them the notebook and the library, which its last part needs.",
    )
    stage.show(Table(_NOTEBOOK_PARTS))
    for name, solved in ("notebook", False), ("solutions", True):
        content = partial(files.notebook, solved=solved)
        stage.download(f"download_{name}", f"Download the {name}", f"forest-lab-{name}.ipynb", content)
    stage.download("download_library", "Download the library", "forest_core.zip", files.library)
    stage.note("It needs Python 3.11 or later, and Jupyter. Students can open this page too.")


@LESSON.step("My lecture")
def my_lecture(stage: Stage) -> None:
    stage.ask(
        "Build your own lecture, or set homework",
        "Set up any view in the app, open **Share**, and press **Add to my lecture**. It arrives here.",
    )
    stage.show(Panel("classroom/editor", list(map(asdict, (core_lecture(), plans.demo(), plans.lecture())))))


@LESSON.step("Hand-ins")
def hand_ins(stage: Stage) -> None:
    stage.ask(
        "How did the class do?",
        "To set homework, switch on **Homework** in [your lecture](step:teach/my_lecture) and send its link. "
        "Each student gives a name or number, walks it on their own seed, and hands in one small file. "
        "For scores that go straight to Moodle or Canvas, [save a SCORM package](step:teach/offline).",
    )
    stage.show(Panel("classroom/hand_ins", None))
    stage.note(
        "This is practice, and no proof against cheating: a student can look an answer up, start again or "
        "edit the file. The hand-ins are read in the server's memory, and not kept."
    )


@LESSON.step("Offline")
def offline(stage: Stage) -> None:
    stage.ask(
        "Take it offline",
        "A lecture saves as one HTML file, which works with no network and keeps its reader's answers. As a "
        "**SCORM package** it is homework for Moodle or Canvas, and sends each student's score there. In "
        "both, Predict and each step's main slider stay live. The other controls need the app.",
    )
    talks = {"demo": plans.demo(), "lecture": plans.lecture(), "core path": core_lecture()}
    cards = [
        {"name": f"The {name}", "about": f"{len(talk.slides)} slides", **_to_save(talk, name)}
        for name, talk in talks.items()
    ]
    stage.show(Panel("teach/offline", cards))
    stage.explain(
        "The files of the demo and the lecture carry the teacher's cues, and no package does. "
        "[Your own lecture](step:teach/my_lecture) saves in the same way, and with **Homework** on, as a "
        "package too."
    )
    stage.aside(
        "Add a package to Moodle",
        "Add a **SCORM package** activity, and drop the ZIP file in it unopened. Leave **Maximum grade** at "
        "100, and set **Number of attempts** to 1, so that first answers count.",
    )
    stage.aside(
        "Add a package to Canvas",
        "Open **SCORM** in the course's navigation, upload the ZIP file, and import it as a graded "
        "assignment. If SCORM is not there, ask your administrator to switch it on.",
    )
    stage.note(
        "Every stop of every slider is computed first, which can take minutes: stay on this page. "
        f"A file is limited to {MOST_MEGABYTES} MB."
    )


def _to_save(talk: Lecture, name: str) -> dict[str, Any]:
    return {"lecture": asdict(talk), "file": f"forest-lab-{name.replace(' ', '-')}"}


@LESSON.step("Textbooks")
def textbooks(stage: Stage) -> None:
    def link(name: str) -> str:
        return f"[{step_named(name).title}](step:{name})"

    stage.ask("Which step goes with which section?")
    tables = []
    for book in BOOKS:
        steps = [" · ".join(map(link, names.split())) for names in book.sections.values()]
        tables.append(Table({f"{book.short} section": list(book.sections), "Steps": steps}))
        stage.explain(f"**{book.short}** is {book.reference} {book.absent}")
    stage.show(*tables)


def _root(stage: Stage) -> str:
    """The app's address as the browser knows it, which comes with every request for a file."""
    return stage.settings.get("root", "")
