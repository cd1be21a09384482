"""The prices that follow from the parameters, worked out once for all games that share them."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import Any, cast

from explorer.core.fixed import Fixed
from explorer.core.params import Params
from explorer.core.state import Section

from .board import HOTEL, LEVELS, STOCK, Track
from .holdings import Holdings


class Tariff(Fixed):
    """Dollars by deed, and for buildings then by the street's level."""

    def __init__(
        self,
        track: Track,
        mortgage_percent: int,
        interest_percent: int,
        resale_percent: int,
        extra_hotel_houses: int,
    ) -> None:
        self.loan = {deed: price * mortgage_percent // 100 for deed, price in track.prices.items()}
        self.interest = {
            deed: -(-self.loan[deed] * interest_percent // 100) for deed in track.deeds
        }
        self.lift_cost = {deed: self.loan[deed] + self.interest[deed] for deed in track.deeds}
        in_houses = [1 if level < HOTEL else extra_hotel_houses for level in LEVELS]
        self.next_building = {
            street: [houses * track.deeds[street].house_cost for houses in in_houses]
            for street in track.built_rent
        }
        self.all_buildings = {
            street: [*accumulate(costs, initial=0)] for street, costs in self.next_building.items()
        }
        self.resale = {
            street: [cost * resale_percent // 100 for cost in costs]
            for street, costs in self.all_buildings.items()
        }
        self._loan, self._all_buildings = {**self.loan}, {**self.all_buildings}  # quicker to read

    def reckon(
        self,
        worth: list[int],
        owner: Mapping[str, int],
        level: Mapping[str, int],
        mortgaged: Sequence[str],
    ) -> None:
        """Add each seat's buildings to its worth, and take off its loans."""
        loan, buildings = self._loan, self._all_buildings
        for deed in mortgaged:
            worth[owner[deed]] -= loan[deed]
        for street in level:
            worth[owner[street]] += buildings[street][level[street]]


_shared_tariff = lru_cache(Tariff)


def tariff_of(track: Track, params: Params) -> Tariff:
    return _shared_tariff(
        track,
        params.mortgage_percent,
        params.interest_percent,
        params.resale_percent,
        params.extra_hotel_houses,
    )


class Priced(Section):
    """A section with its board, tariff and survey of deeds, which are no part of the state."""

    __slots__ = ("survey", "tariff", "track")
    survey: Holdings
    tariff: Tariff
    track: Track

    def use(self, params: Params, board: Any) -> None:
        super().use(params, board)
        self.track = self.side_board or STOCK
        self.tariff = tariff_of(self.track, params)
        if not hasattr(self, "survey") or self.survey.track is not self.track:
            self.survey = Holdings(self.track)

    def window(self, seat: int) -> Section:
        return self._sharing_survey(super().window(seat))

    def read_only_copy(self, seat: int | None) -> Section:
        return self._sharing_survey(super().read_only_copy(seat))

    def _sharing_survey(self, twin: Section) -> Section:
        """The survey is checked whenever it is read, so one serves a game and all its views."""
        cast("Priced", twin).survey = self.survey
        return twin
