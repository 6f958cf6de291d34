"""Dates and times as people write them: 2024-01-31, 31/01/24, Wed 31 Jan 2024, 7:05 PM GMT+1.

A text is cut into its day, clock and zone, and pandas reads each part. Left to guess a whole text, it is
far slower, settles 01/02/2024 in silence, and turns the sign of GMT+1 round.
"""

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from forest_core.arrays import Floats

WEEKDAY = r"(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)(?:day)?,? "
DAY = r"(?P<day>\w+[-/. ]+\w+[-/., ]+\d{2,4}|\d{4}[-/. ]\w+[-/. ]\d)"
CLOCK = r"(?P<clock>\d{1,3}:[0-5]\d(?::[0-5]\d(?:\.\d+)?)?) ?(?:(?P<half>[ap])\.?m\.?)?"
# A zone's letters are passed over, because they are not unique: three zones are called CST.
ZONE = r" ?(?:z|utc|[a-z]{1,3}t)? ?(?P<zone>[-+]\d\d?(?::?\d\d)?)?"
STAMP = rf"^(?:{WEEKDAY})?{DAY}(?:(?:t|,? +|,| at ){CLOCK}{ZONE})?$"

ONE_WAY = ("%Y-%m-%d", "%d-%b-%Y", "%d-%b-%y", "%b-%d-%Y", "%b-%d-%y", "%Y-%b-%d")
DAY_THEN_MONTH, MONTH_THEN_DAY = ("%d-%m-%Y", "%d-%m-%y"), ("%m-%d-%Y", "%m-%d-%y")
SPAN_UNITS = ("d(?:ays?)?", "h(?:ours?|rs?)?", "m(?:in(?:ute)?s?)?", "s(?:ec(?:ond)?s?)?")
SPAN = "".join(rf"(?:(?P<{unit[0]}>\d+(?:\.\d+)?) ?{unit}[.,]? ?)?" for unit in SPAN_UNITS)
HOUR, SECONDS_A_DAY = 3_600, 86_400


def read_dates(texts: pa.Array) -> tuple[Floats, Floats]:
    """Seconds since 1970 if the day comes before the month, and if it comes after. NaN for no date."""
    parts = pc.extract_regex(pc.ascii_lower(texts), STAMP)
    days = pc.replace_substring_regex(pc.struct_field(parts, "day"), r"[-/., ]+", "-")
    if pc.any(pc.match_substring_regex(days, "[a-z]")).as_py():
        days = pc.replace_substring_regex(days, r"(\d)(?:st|nd|rd|th)\b|\b(sep)t\b", r"\1\2")
    certain = _parse(days, ONE_WAY + tuple(form.replace("%b", "%B") for form in ONE_WAY[1:]))
    unsettled = pc.if_else(np.isnan(certain), days, None)
    clock = np.nan_to_num(_clock(parts)) + _to_utc(parts) if _has_clock(texts) else 0
    return (
        np.fmax(certain, _parse(unsettled, DAY_THEN_MONTH)) + clock,
        np.fmax(certain, _parse(unsettled, MONTH_THEN_DAY)) + clock,
    )


def read_times(texts: pa.Array, expected: bool) -> Floats | None:
    """Hours, for times of day and durations: 19:30 is 19.5. None unless most of the texts are times."""
    if not _has_clock(texts):
        return _read_spans(texts, expected)
    hours = _clock(pc.extract_regex(pc.ascii_lower(texts), f"^{CLOCK}$")) / HOUR
    # Beside 1:02:10, the 59:30 of a race is minutes and seconds, but the 19:30 of a diary is not.
    forms = pc.unique(pc.count_substring(texts.filter(~np.isnan(hours)), ":"))
    return hours if len(forms) == 1 and np.isnan(hours).mean() < 0.5 else None


def _read_spans(texts: pa.Array, expected: bool) -> Floats | None:
    """9h 20m, or 2 hrs beside 45 min. One unit throughout is only a unit, and 45m may be metres."""
    glance = pc.match_substring_regex(texts[:50], f"^{SPAN}$", ignore_case=True)
    if glance.true_count <= len(glance) / 2:
        return None
    found = pc.extract_regex(pc.ascii_lower(texts), f"^{SPAN}$")
    parts = np.array([pd.to_numeric(part.to_pandas()) for part in found.flatten()], dtype=float)
    hours = np.where(found.is_null(), np.nan, [SECONDS_A_DAY, HOUR, 60, 1] @ np.nan_to_num(parts) / HOUR)
    return hours if expected or np.isfinite(parts).any(axis=1).sum() > 1 else None


def from_day_numbers(days: Floats) -> Floats:
    """Seconds since 1970 for a spreadsheet's count of days, in which 1 January 1970 is 25,569."""
    return np.where((days > 60) & (days < 100_000), (days - 25_569) * SECONDS_A_DAY, np.nan)


def _has_clock(texts: pa.Array) -> bool:
    return bool(pc.any(pc.match_substring(texts, ":")).as_py())


def _parse(texts: pa.Array, formats: tuple[str, ...]) -> Floats:
    """Seconds since 1970, by the first format that fits. Each different text is read once."""
    places, different = pd.factorize(texts.to_numpy(zero_copy_only=False))
    seconds = np.full(len(different) + 1, np.nan)  # The last is for place -1, where there is no text.
    for form in formats:
        if len(unread := np.flatnonzero(np.isnan(seconds[:-1]))):
            dates = pd.to_datetime(different[unread], format=form, errors="coerce", utc=True)
            seconds[unread] = (dates.tz_localize(None).to_numpy() - np.datetime64(0, "s")) / np.timedelta64(
                1, "s"
            )
    return seconds[places]


def _clock(parts: pa.StructArray) -> Floats:
    """Seconds since midnight."""
    clocks = pc.replace_substring_regex(pc.struct_field(parts, "clock"), r"^(\d+:\d+)$", r"\1:00")
    seconds = pd.to_timedelta(clocks.to_numpy(zero_copy_only=False), errors="coerce").total_seconds()
    half = pc.struct_field(parts, "half").to_numpy(zero_copy_only=False)
    noon = 12 * HOUR
    return np.select([half == "a", half == "p"], [seconds % noon, seconds % noon + noon], seconds)


def _to_utc(parts: pa.StructArray) -> Floats:
    """The seconds to add to each time to bring it to UTC."""
    zones = pc.replace_substring_regex(pc.struct_field(parts, "zone"), r"^([-+])(\d(:?\d\d)?)$", r"\10\2")
    zones = pc.replace_substring_regex(zones, r"^(.\d\d)$", r"\1:00")
    return np.nan_to_num(_parse(pc.replace_substring_regex(zones, "^([-+])", r"1970\1"), ("%Y%z",)))
