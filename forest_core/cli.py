"""The `forest-lab` command: `streamlit run` on the app, from any folder."""

import os
import sys
from argparse import ArgumentParser
from pathlib import Path

from forest_core.errors import InputError
from forest_core.runtime import memory
from forest_core.runtime.uploads import offered

_PACKAGE = Path(__file__).resolve().parent


def app_path() -> Path:
    """A wheel carries the app inside the package. In a checkout it lies beside it."""
    packaged = _PACKAGE / "site" / "app.py"
    return packaged if packaged.exists() else _PACKAGE.parent / "app.py"


def main() -> None:
    from streamlit.web import cli

    parser = ArgumentParser(
        "forest-lab",
        description="Serve Forest Lab. Any other flag goes to `streamlit run`, such as --server.port=8080.",
        allow_abbrev=False,
    )
    add = parser.add_argument
    add("--data", action="append", default=[], type=Path, metavar="FILE", help="a table for every visitor")
    add("--target", action="append", metavar="NAME", help="the column to predict: once, or once a table")
    add("--memory", metavar="MB", help="the memory that the server may use (default: 690)")
    ours, streamlits = parser.parse_known_args()
    if ours.target and (not ours.data or len(ours.target) not in (1, len(ours.data))):
        parser.error("give --target once for all the --data files, or once for each")
    if ours.memory:
        os.environ[memory.OPTION] = ours.memory
    try:
        memory.BUDGET.room = memory.configured_room()
        _offer(ours.data, ours.target or [None])
    except InputError as error:
        sys.exit(f"forest-lab: {error}")

    # Streamlit's own default is every interface. A --server.address flag outranks this variable.
    os.environ.setdefault("STREAMLIT_SERVER_ADDRESS", "127.0.0.1")
    cli.main(["run", str(app_path()), *streamlits], prog_name="forest-lab")


def _offer(paths: list[Path], targets: list[str | None]) -> None:
    if offered.folder_faults():
        raise InputError(f"Mend or remove those files in {offered.FOLDER}.")
    for place, path in enumerate(paths):
        offered.offer(path.expanduser(), targets[place % len(targets)])
    for slug, table in offered.tables().items():
        upload = table.upload
        guess = " (only a guess: name the column with --target)" if upload.doubt else ""
        lines = [f"/playground?dataset={slug} predicts {upload.table.target_name}{guess}"]
        sys.stderr.write("\n  ".join([*lines, *table.changes, *upload.warnings]) + "\n")


if __name__ == "__main__":
    main()
