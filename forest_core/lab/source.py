"""Where a page's rows come from. A Source is small and hashable, so it can stand for them in a cache key."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from forest_core.data import real
from forest_core.data.catalogue import CATALOGUE, load
from forest_core.data.dataset import Dataset
from forest_core.data.edits import Edits, edited
from forest_core.runtime.cache import SHARED, Store, cached
from forest_core.runtime.uploads.table import Upload


@dataclass(frozen=True)
class Source:
    slug: str
    n_rows: int = 200
    noise: float = 1.0
    noise_features: int = 0
    seed: int = 0
    edits: Edits = field(default_factory=Edits)
    upload: Upload | None = None
    twist: Callable[[Dataset], Dataset] | None = None
    """A lesson's change to the data. Equal changes must compare equal, as frozen dataclasses do."""
    most_rows: int | None = None
    """Keep only the first rows of every training set, to stay within a budget."""
    hold_back: bool = True
    """Whether an upload's test rows are kept out of training."""

    @property
    def store(self) -> Store:
        return self.upload.store if self.upload else SHARED

    @property
    def simulated(self) -> bool:
        return self.upload is None and CATALOGUE[self.slug].simulated

    @property
    def data(self) -> Dataset:
        return _load(self)

    def twisted(self, twist: Callable[[Dataset], Dataset]) -> "Source":
        """With this change to the data, in the place of any other."""
        return replace(self, twist=twist)


@cached
def _load(source: Source) -> Dataset:
    if source.most_rows:
        data, kept = replace(source, most_rows=None).data, slice(source.most_rows)
        return replace(data, train=data.train[kept], fresh=lambda index: data.fresh(index)[kept])
    if source.twist:
        return source.twist(replace(source, twist=None).data)
    if source.edits:
        return edited(replace(source, edits=Edits()).data, source.edits, seed=source.seed)
    if source.upload:
        return real.split(source.upload.table, seed=source.seed, hold_back=source.hold_back)
    return load(
        source.slug,
        n_rows=source.n_rows,
        noise=source.noise,
        noise_features=source.noise_features,
        seed=source.seed,
    )
