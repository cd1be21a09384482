"""The Edit drawer's wiring, without a browser."""

import asyncio
import re

from explorer.app import edit_drawer, kit
from explorer.app.session import Session
from tests.helpers import new_game


def test_the_drawer_edits_refuses_undoes_and_lets_go_of_the_board(monkeypatch):
    monkeypatch.setattr(edit_drawer, "_PLAYOUTS", 4)
    asyncio.run(asyncio.wait_for(edit_and_ask(), 90))


async def edit_and_ask():
    session = Session(new_game("riskopoly", max_rounds=1))
    editor = edit_drawer.Editor(session)
    set_place, set_cash = editor._land.children[-1], editor._money.children[-1]
    session.picker("Ukraine")
    editor._armies.value = 0
    set_place.click()
    assert session.failed and "Ukraine has 0 armies" in session.message
    editor._owner.value, editor._armies.value = 2, 99
    set_place.click()
    editor._seat.value, editor._cash.value = 1, 5
    set_cash.click()
    ukraine = session.game.territories().set_index("territory").loc["Ukraine"]
    assert (ukraine.owner, ukraine.armies, session.game.players().cash[1]) == (2, 99, 5)
    editor.children[-1].click()
    while editor._feed.busy:
        await asyncio.sleep(0.01)
    assert re.match(r"Chances of winning from here.* Blue \d+% .* 4 play-outs", session.message)
    editor.children[-1].click()
    editor._undo.click()
    assert not editor._feed.busy, "the chances were of another position"
    assert (editor._cash.value, editor._armies.value) == (1500, 99)
    kit.dispose(editor)
    assert session.picker is None
