"""`rx.odds.landing`. It has a module of its own, so that pandas loads only when needed."""

from typing import Any

import pandas as pd

from explorer.core.rules import Rules
from explorer.draw.spec import as_figure

from .board import STOCK, track_of
from .landing import square_shares
from .picture.shares import shares_spec


class Shares(pd.Series):
    """A Series with a share for each square of the Monopoly board, which can draw itself there."""

    _metadata = [*pd.Series._metadata, "_track"]  # type: ignore[attr-defined]  # noqa: RUF012
    _track = STOCK

    def figure(self) -> Any:
        spec = shares_spec(self._track, self.tolist())
        spec["layout"]["height"] = 560
        return as_figure(spec)


def landing(rules: Rules, dice: str | None, jail: str) -> Shares:
    shares = square_shares(rules, dice, jail)
    series = Shares(shares, index=pd.RangeIndex(len(shares), name="square"), name="share")
    series._track = track_of(rules)
    return series
