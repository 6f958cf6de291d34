"""Small made-up files, and the tables that the app makes of them."""

import io

import numpy as np
import openpyxl
import pandas as pd

from forest_core.runtime.uploads.files import File
from forest_core.runtime.uploads.loading import Request, load


def orchard(n=90, seed=0):
    rng = np.random.default_rng(seed)
    girth, height = rng.normal(size=(2, n)).round(3)
    soil, grade = rng.choice(["clay", "loam", "sand"], n), rng.integers(1, 5, n)
    fruit = np.where(girth + height + 2 * (soil == "loam") + 0.5 * rng.normal(size=n) > 1, "quince", "medlar")
    columns = {"soil": soil, "grade": grade, "girth": girth, "height": height, "fruit": fruit}
    return pd.DataFrame({"id": np.arange(1, n + 1), **columns})


def as_csv(frame, **options):
    return frame.to_csv(index=False, **options).encode()


def as_workbook(**sheets):
    book, content = openpyxl.Workbook(write_only=True), io.BytesIO()
    for name, frame in sheets.items():
        sheet = book.create_sheet(name)
        for row in [list(frame.columns), *frame.to_numpy().tolist()]:
            sheet.append(row)
    book.save(content)
    return content.getvalue()


def loaded_from(table, **choices):
    """Keep the result while its upload is in use: nothing is cached for a table that nobody holds."""
    return load(Request(File("table.csv", table if isinstance(table, bytes) else as_csv(table)), **choices))


def clinic(n_patients=80, seed=0):
    """Five visits each. A patient's measurements barely change, and the label is the toss of a coin."""
    rng = np.random.default_rng(seed)
    patients = pd.DataFrame(rng.normal(size=(n_patients, 3)), columns=["height", "weight", "pulse"])
    patients = patients.assign(outcome=rng.choice(["ill", "well"], n_patients))
    visits = patients.loc[rng.permutation(patients.index.repeat(5))].reset_index(names="patient_id")
    visits[["height", "weight", "pulse"]] += rng.normal(0, 0.01, (len(visits), 3))
    return visits
