"""What an edit of the other boards does to the fleets, and Scrabbleship's warnings."""

from explorer.core.view import View
from explorer.games.scrabbleship import workbench as scrabbleship
from explorer.record.workbench import Workbench

from .joining import leavers


def withdraw_leavers(view: View) -> None:
    for seat in leavers(view):
        view.scrabbleship.withdraw(seat)


WORKBENCH = Workbench(cautions=scrabbleship.WORKBENCH.cautions, settle=withdraw_leavers)
