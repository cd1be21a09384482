"""What an edit of the other boards does to the fleets, and Scrabbleship's warnings."""

from explorer.engine.view import View
from explorer.engine.workbench import Workbench
from explorer.games.scrabbleship import workbench as scrabbleship
from explorer.games.scrabbleshipopolyrisk.joining import leavers


def withdraw_leavers(view: View) -> None:
    for seat in leavers(view):
        view.scrabbleship.withdraw(seat)


WORKBENCH = Workbench(cautions=scrabbleship.WORKBENCH.cautions, settle=withdraw_leavers)
