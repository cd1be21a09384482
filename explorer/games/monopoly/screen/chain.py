"""The teaching tool that shows the board as a Markov chain."""

import ipywidgets as w

from explorer.app import kit
from explorer.app.lesson_panels import Lesson, Shown
from explorer.app.session import Session
from explorer.core.words import counted

from ..chain import STAGES, BoardChain, board_chain


class BoardPanel(Lesson):
    title = "Board chain"
    about = ("doubles_to_jail", "jail_rolls")

    def __init__(self, session: Session, start: BoardChain | None = None) -> None:
        stages = ((words, stage) for stage, words in STAGES.items())
        self._stage = kit.dropdown(stages, start.stage if start else "cards")
        own = start.dice if start and start.dice != session.rules.params.move_dice else ""
        others = [
            (each, each) for each in dict.fromkeys([own, "2d6", "2d10", "1d20", "1d6"]) if each
        ]
        self._dice = kit.dropdown([("As the rules say", ""), *others], own, "Dice")
        habits = [("Pay to leave jail", "pay"), ("Stay in jail", "stay")]
        self._jail = kit.dropdown(habits, start.jail if start else "pay")
        counts = [(str(rolls), rolls) for rolls in (*range(1, 11), 12, 15, 20, 30, 50, 100)]
        self._rolls = w.SelectionSlider(options=[*counts, ("∞", 0)], value=0, description="Rolls")
        super().__init__(session, [self._stage, self._dice, self._jail, self._rolls], plots=2)

    def _work_out(self) -> Shown:
        dice, rolls = self._dice.value or None, self._rolls.value or None
        chain = board_chain(self._session.rules, self._stage.value, dice, self._jail.value)
        when = f" The board shows a token {counted(rolls, 'roll')} from Go." if rolls else ""
        specs = [chain._spec(rolls), chain._spec(matrix=True)]
        return chain._sentence() + when, specs
