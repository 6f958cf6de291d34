"""What a visitor is told before bringing a file: what happens, the limits, and who can see it."""

from forest_core.data.sampling import MOST_TEST_ROWS
from forest_core.tables import limits
from forest_core.tables.limits import MEGABYTE

PROMISES = {
    "Bring it as it is": "Semicolons, decimal commas, titles, gaps and dates are all read. "
    "You see each guess and can overrule it.",
    "Pick a column to predict": "A forest grows at once, with its errors, the columns that matter, "
    "a decision map and predictions for new rows.",
    "Take it through the course": "Your table becomes a data set in the playground and in the lessons.",
}
LIMITS = (
    f"**Limits.** {limits.MAX_BYTES // MEGABYTE} MB, {limits.MAX_ROWS:,} rows, {limits.MAX_COLUMNS} columns "
    f"and {limits.MAX_CLASSES} classes. A workbook may unpack to {limits.MAX_UNPACKED_BYTES // MEGABYTE} MB, "
    f"with {limits.MAX_WORKBOOK_TEXT // MEGABYTE} MB of text and {limits.MAX_WORKBOOK_CELLS:,} cells in the "
    "sheet; a large one reads much faster as CSV. Forests train on a seeded sample of at most "
    f"{limits.TRAINING_ROWS:,} rows, and are tested on at most {MOST_TEST_ROWS:,} others."
)
PRIVACY = (
    "**Privacy.** The file goes to this app's server, where no other visitor and no link can reach it. The "
    "server holds it in memory alone, and drops it when you press Forget, or once this tab has not used it "
    f"for {limits.IDLE_MINUTES} minutes ({limits.IDLE_MINUTES_WHEN_FULL} if memory runs short). Names and "
    "sentences that were on the page can stay in memory for longer. This tab keeps a copy, and sends it "
    "again when it is needed. Nobody can open that copy once the tab is closed, unless the browser restores "
    "the tab."
)
