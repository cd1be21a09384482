"""Drafting tiles and placing recruits by clicking the map."""

from collections.abc import Mapping, Sequence
from typing import Any

from explorer.app import kit
from explorer.app.controls import Control
from explorer.core.errors import IllegalMove
from explorer.draw.scene import Mark

from ..reach import crowded
from ..tables import spoken

_EVERY = ""


class PickTile(Control):
    def hint(self) -> str:
        return "Click one. Point at a tile to see what its biome yields."

    def widgets(self) -> Sequence[Any]:
        return []

    def marks(self, board: str) -> Mapping[Any, Mark]:
        return {}  # lighting every free tile would only wash out the biomes

    def click(self, board: str, place: Any) -> None:
        if isinstance(place, str):
            self.answer(place)


class PlaceRecruits(PickTile):
    """The choice of species and number lasts from click to click."""

    def start(self) -> None:
        habit = self.kept.get("recruiting", {})
        same_turn = habit.get("turn") == self.view.core.turns
        fresh = {"turn": self.view.core.turns, "species": _EVERY, "most": self.question.most}
        self.habit = self.kept["recruiting"] = habit if same_turn else fresh
        if self.habit["species"] not in self.question.offer:
            self.habit["species"] = _EVERY

    def hint(self) -> str:
        return "Click a lit tile."

    def widgets(self) -> Sequence[Any]:
        offer, most = self.question.offer, self.question.most
        kinds = [
            ("Any species", _EVERY),
            *((f"Only {spoken(name)}s ({offer[name]})", name) for name in offer),
        ]
        species = kit.dropdown(kinds, self.habit["species"])
        count = kit.slider("With each click", min(self.habit["most"], most), 1, most)
        self.watch(species, self._choose)
        self.watch(count, lambda chosen: self.habit.update(most=chosen))
        for needless in [species] * (len(offer) == 1) + [count] * (most == 1):
            kit.show(needless, False)
        return [species, count, self.option(None)]

    def _choose(self, species: str) -> None:
        self.habit["species"] = species
        self.redraw(widgets=False)

    def _wanted(self) -> list[str]:
        return [name for name in self.question.offer if self.habit["species"] in (_EVERY, name)]

    def _placements(self, tile: str) -> Any:
        return self.question.fitting(tile, self._wanted(), self.habit["most"])

    def marks(self, board: str) -> Mapping[Any, Mark]:
        return {tile: Mark() for tile in self.question.options if tile and self._placements(tile)}

    def click(self, board: str, place: Any) -> None:
        if isinstance(place, str):
            if reason := self.question.foreign(place):
                raise IllegalMove(reason)
            placements = self._placements(place)
            if not placements:
                raise IllegalMove(crowded(self.view, place, self._wanted()[0]))
            self.answer(placements)
