"""A target for victory that is lowered in mid-game, so that several players meet it."""

import pytest

import explorer as rx


@pytest.mark.parametrize(
    ("name", "param"),
    [
        ("risk", "victory_territories"),
        ("riskopoly", "victory_share"),
        ("westeros", "victory_share"),
        ("subnautica", "victory_share"),
    ],
)
def test_the_player_who_holds_most_wins(name, param):
    rules = rx.rules(name)
    lowest, overtaken = rules.design.params[param].low, 0
    game = rx.Game(rules, seed=9)
    if name == "westeros":  # two houses seldom grow past its lowest share together
        places = list(rules.design.board.territories)
        game = game.edit(owners=dict.fromkeys(places[:16], 0) | dict.fromkeys(places[16:36], 1))
    game.play()
    for step in game.turn_ends[1:40]:
        game.goto(step)
        if game.outcome:
            break
        ended = game.branch(**{param: lowest})
        ended.step_turn()
        if ended.outcome == "conquest":
            view = ended.view()
            counts = [view.standing(seat)["territories"] for seat in view.seats]
            assert counts[ended.winners[0]] == max(counts)
            overtaken += ended.winners[0] != view.core.seat
    assert overtaken
