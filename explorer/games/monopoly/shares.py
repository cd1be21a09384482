"""The result of `landing`. It has a module of its own, so that pandas loads only when needed."""

from typing import Any, Self

import pandas as pd

from explorer.draw.spec import as_figure

from .picture import shares_spec


class Shares(pd.Series):
    """A Series with a share for each square of the Monopoly board, which can draw itself there."""

    @classmethod
    def of(cls, shares: list[float]) -> Self:
        return cls(shares, index=pd.RangeIndex(len(shares), name="square"), name="share")

    def figure(self) -> Any:
        spec = shares_spec(self.tolist())
        spec["layout"]["height"] = 560
        return as_figure(spec)
