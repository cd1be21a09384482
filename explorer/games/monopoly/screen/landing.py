"""The Odds tab's page on where rolls end."""

from contextlib import suppress

import ipywidgets as w

from explorer.app import kit
from explorer.app.plot import Plot
from explorer.app.session import Session
from explorer.core.errors import RulesError
from explorer.draw.spec import board
from explorer.record.ruleset import RuleSet

from ..board import track_of
from ..landing import square_shares
from ..picture import ranking_spec, shares_spec

_HABITS = (("Pay at once", "pay"), ("Stay as long as allowed", "stay"))


def exact_figures(rules: RuleSet) -> dict[str, str]:
    """For the effect strip."""
    try:
        return {"Rolls that end at Jail": f"{square_shares(rules)[track_of(rules).jail]:.1%}"}
    except RulesError:  # a house rule moves the tokens
        return {}


class LandingPanel:
    title = "Landing"

    def __init__(self, session: Session) -> None:
        self._session, self._rules_dice = session, session.rules.params.move_dice
        dice = w.Text(self._rules_dice, description="Dice", continuous_update=False)
        self._dice, self._habit = (
            kit.styled(dice, "rx-dice"),
            kit.dropdown(_HABITS, label="In jail"),
        )
        for each in (self._dice, self._habit):
            kit.watch(session, each, lambda _: self.update())
        self._headline, self._board, self._ranking = kit.html(css="rx-headline"), Plot(), Plot()
        tip = kit.html("Any dice will do: 2d10, 1d20, 3d4.", css="rx-help")
        self.widget = kit.column(
            kit.row(self._dice, self._habit, tip, css="rx-inputs"),
            self._headline,
            kit.row(self._board, self._ranking, css="rx-charts rx-landing"),
        )

    def update(self) -> None:
        rules, habit = self._session.rules, self._habit.value
        if rules.params.move_dice != self._rules_dice:
            with kit.quietly(self._dice):
                self._dice.value = self._rules_dice = rules.params.move_dice
        try:
            shares = square_shares(rules, self._dice.value, habit)
        except RulesError as error:
            self._headline.value = f'<span role="alert">{kit.safe(error)}</span>'
            for plot in (self._board, self._ranking):
                plot.show(board([], (0, 1), (0, 1)))
            return
        own_dice = None if self._dice.value == self._rules_dice else self._dice.value
        before = shares
        with suppress(RulesError):
            if self._session.baseline.design.has_boards_of(rules.design):
                before = square_shares(self._session.baseline, own_dice, habit)
        track = track_of(rules)
        best = max(track.deeds.values(), key=lambda deed: shares[deed.index])

        def share(square: int) -> str:
            now, was = f"{shares[square]:.2%}", f"{before[square]:.2%}"
            return f"<b>{now}</b>" + (f" (it was {was})" if was != now else "")

        self._headline.value = (
            f"<big>{share(track.jail)} of rolls end at Jail, and {share(best.index)} on "
            f"{kit.safe(best.name)}.</big>"
        )
        self._board.show(shares_spec(track, shares))
        self._ranking.show(ranking_spec(track, shares))
