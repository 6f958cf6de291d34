"""What a step talks to. It reads settings from a plain mapping, and records a Scene."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

from forest_core.lab.controls import Control, Number, Value
from forest_core.lab.scene import Aside, Button, Cut, Download, Guess, Paragraph, Picture, Scene, Widget
from forest_core.runtime.uploads.table import Upload

if TYPE_CHECKING:
    from forest_core.lab.lesson import Step


class MissingTableError(Exception):
    """The settings are about an uploaded table, and the request came with none."""


class Stage:
    """Each part has a fixed place, so a step may fill them in any order.

    Calling `show`, `say`, `formula` or `note` again replaces what it set, which is how a picture sharpens.
    """

    def __init__(self, step: "Step", settings: Mapping[str, str], upload: Upload | None = None) -> None:
        self.step, self.settings, self.upload = step, settings, upload
        self.scene = Scene()

    def read(self, control: Control[Value]) -> Value:
        """A setting's value, with no widget. The scene's link will carry it."""
        key = control.key
        control = (
            control.but(default=control.parse(self.step.preset[key])) if key in self.step.preset else control
        )
        value = control.parse(self.settings.get(key, ""))
        self.scene.link[key], self.scene.controls[key] = control.spell(value), control
        if value != control.parse(""):
            self.scene.changed.add(key)
        return value

    def control(self, control: Control[Value], *, main: bool = True) -> Value:
        """A setting's value, with a widget beside the picture or else under "More settings"."""
        value = self.read(control)
        self.scene.widgets.append(Widget(control, value, main))
        return value

    def button(
        self,
        key: str,
        label: str,
        sets: Mapping[str, Any] | None = None,
        *,
        adds: tuple[Number, int] | None = None,
        primary: bool = False,
    ) -> None:
        """Pressing it sets some settings, by key, and may add to a number. It replaces one with its key."""
        sums, enabled = {}, True
        if adds:
            number, amount = adds
            sums, enabled = {number.key: (amount, number.top)}, self.read(number) < number.top
        others = [button for button in self.scene.buttons if button.key != key]
        self.scene.buttons = [
            *others,
            Button(key, label, to_query_params(sets or {}), sums, primary, enabled),
        ]

    def download(self, key: str, label: str, file_name: str, content: Callable[[], bytes | str]) -> None:
        self.scene.downloads.append(Download(key, label, file_name, content))

    def cut(self, control: Number, at: int, words: str) -> None:
        """The budget holds this setting at a lower value. Its slider says so, in these few words."""
        self.scene.cuts[control.key] = Cut(at, words)

    def caption(self, text: str) -> None:
        """A remark under the controls."""
        if text not in self.scene.captions:
            self.scene.captions.append(text)

    def ask(self, question: str, setting: str = "", *, look: str = "") -> None:
        """The step's question, what to know first, and `look`: what the picture is, and what to move."""
        self.scene.question, self.scene.setting, self.scene.look = question, setting, look

    def guess(self, question: str, options: Mapping[str, str], *, usually: str) -> Callable[[str, str], None]:
        """Ask for a prediction. Call the result with the option that the experiment bore out, and why."""
        guess = self.scene.guess = Guess(question, options, usually)

        def reveal(outcome: str, why: str) -> None:
            guess.outcome, guess.why = outcome, why

        return reveal

    def show(self, *pictures: Picture) -> None:
        """One picture, or two side by side. Only the playground's overview has four."""
        self.scene.pictures = pictures

    def say(self, reading: str) -> None:
        """The numbers now on screen, with no cause and no trend. It must hold at every setting."""
        self.scene.sentence = reading

    def formula(self, *parts: str) -> None:
        """LaTeX in parts, which wrap on a narrow screen."""
        self.scene.formula = parts

    def note(self, small_print: str, *, about: str = "picture") -> None:
        """A later note `about` the same thing replaces it."""
        self.scene.notes[about] = small_print

    def explain(self, paragraph: str) -> None:
        """Prose that defines, or leads on. Whatever an experiment could contradict is a `claim`."""
        self.scene.prose.append(Paragraph(paragraph))

    def claim(self, name: str, paragraph: str) -> None:
        """What happens in general, with its conditions. The lesson's `test_<name>` checks it over seeds."""
        self.scene.prose.append(Paragraph(paragraph, name))

    def aside(self, title: str, text: str, *, claim: str | None = None) -> None:
        self.scene.asides.append(Aside(title, Paragraph(text, claim)))

    def derive(self, title: str, *lines: tuple[str, str]) -> None:
        """A derivation that opens a line at a time. Each line is some LaTeX, and the reason for it."""
        self.scene.asides.append(Aside(title, lines))

    def source(self, *functions: Callable[..., Any]) -> None:
        """Offer the whole source of these functions, each of which this step runs."""
        self.scene.source = functions

    def fold_notes(self) -> None:
        """Move the small print one click down."""
        notes = self.scene.notes
        if folded := [notes.pop(about) for about in reversed([*notes])]:
            self.aside("Small print", " ".join(folded))

    def ask_for_table(self) -> None:
        """No other data stand in for the table, and the link keeps its settings for when it is here."""
        scene = self.scene
        menus = [each._replace(main=True) for each in scene.widgets if each.control.key == "dataset"]
        self.scene = Scene(
            {**self.settings, **scene.link}, scene.controls, question=scene.question, widgets=menus
        )
        self.show(
            "This view is about an uploaded table, and links never carry one. "
            "[Bring the file](step:your_data/table), or choose another data set."
        )


def to_query_params(settings: Mapping[str, Any]) -> dict[str, str]:
    """Settings as a link has them."""
    return {
        key: str(value).lower() if isinstance(value, bool) else str(value) for key, value in settings.items()
    }
