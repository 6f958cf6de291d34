"""An earlier release as a peer: its server, and the simulated visitor that speaks its protocol."""

import importlib.util
import io
import subprocess
import sys
import tarfile
from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from types import ModuleType
from typing import NamedTuple

from benchmarks import visitor
from tests.driving import ROOT


class Version(NamedTuple):
    name: str
    folder: Path
    visitors: ModuleType


def add_option(parser: ArgumentParser) -> None:
    parser.add_argument("--beside", metavar="COMMIT", help="Then do the same with this release, as a peer.")


def versions(commit: str | None) -> Iterator[Version]:
    """This checkout, and then any peer."""
    yield Version("this checkout", ROOT, visitor)
    if commit is None:
        return
    with TemporaryDirectory() as folder:
        archive = subprocess.run(["git", "archive", commit], cwd=ROOT, check=True, capture_output=True).stdout
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(folder, filter="data")
        spec = importlib.util.spec_from_file_location(
            "released_visitor", Path(folder, "benchmarks/visitor.py")
        )
        sys.modules[spec.name] = module = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)
        yield Version(commit, Path(folder), module)
