"""The figure of `landing`. It is apart from the board's, which must load without pandas."""

from explorer.figures.monopoly.shares import shares_spec
from explorer.figures.spec import Spec, spec_of
from explorer.odds.shares import Shares


@spec_of.register(Shares)
def landing_spec(shares: Shares, /) -> Spec:
    spec = shares_spec(shares.tolist())
    spec["layout"]["height"] = 560
    return spec
