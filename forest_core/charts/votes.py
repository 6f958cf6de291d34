"""The account of a vote, in figures and as bars."""

from forest_core.charts import style
from forest_core.charts.axis import Axis, error_axis
from forest_core.charts.chart import Chart
from forest_core.numbers import percent
from forest_core.theory.votes import VoteAccount

TERMS = "a tree", "outvoted", "overruled", "the vote"


def printed_account(account: VoteAccount) -> list[str]:
    """The four terms with their signs. Where rounding spoils the sum, it is only nearly equal."""
    terms = account.mean_member_error, account.outvoted, account.overruled, account.vote_error
    tree, outvoted, overruled, vote = (round(1000 * term) for term in terms)
    signs = "", "− ", "+ ", "= " if tree - outvoted + overruled == vote else "≈ "
    return [sign + percent(term) for sign, term in zip(signs, terms, strict=True)]


def account_chart(account: VoteAccount) -> Chart:
    """Each bar starts where the last one ended."""
    tree, vote = account.mean_member_error, account.vote_error
    lowest, figures = tree - account.outvoted, printed_account(account)
    spans = (0, tree), (lowest, tree), (lowest, vote), (0, vote)
    colours = style.TREE, style.AMBIGUITY, style.WRONG, style.FOREST
    x = Axis("", -0.6, 3.6, ticks=dict(enumerate(TERMS)), grid=False)
    y = error_axis(style.steady_top(max(tree, vote), 0), n_classes=2)
    chart = Chart("From a tree's error to the vote's", x, y, f"Four bars: {' '.join(figures)}.")
    for place, (low, high) in enumerate(spans):
        chart.bars([place], [high - low], TERMS[place], colours[place], width=0.7, base=low)
        chart.note(figures[place], place, high, yanchor="bottom")
    return chart
