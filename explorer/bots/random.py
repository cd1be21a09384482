"""The bot that picks any legal answer."""

from typing import Any

from explorer.core.bots import Bot, Strategy
from explorer.core.questions import Question
from explorer.core.view import View


class RandomBot(Bot):
    def answer(self, view: View, question: Question) -> Any:
        return question.sample(self.chance)


RANDOM = Strategy(RandomBot, "Picks any legal answer.")
