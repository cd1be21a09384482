"""Whose secrets a game shows when several people share it."""

import explorer as rx


def test_looking_back_and_undo_show_nobody_elses_secrets():
    game = rx.Game(rx.rules("scrabbleship"), ["human", "human"], seed=1).play()
    for _ in range(5):
        assert game.viewer == game.question.seat
        game.answer(game.suggestion())
        game.play()
    asked = game.question.seat

    def racks_on_show():
        return [seat for seat, rack in enumerate(game.view().scrabbleship.racks) if any(rack)]

    for step in range(game.steps + 1):
        game.goto(step)
        assert racks_on_show() in ([], [asked])
    game.undo()
    assert game.question.seat != asked and racks_on_show() == [asked]
    assert game.play().viewer == game.question.seat
