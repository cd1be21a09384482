"""A question in parts that has no control of its own."""

import explorer as rx
from tests.app.widgets import button, control, press, text
from tests.core.test_forms import Gift, Haul


def asking(kind):
    def turn(table, seat):
        table.say(seat, f"Answered {table.ask(seat, asked())}.")

    asked = type(kind.__name__, (kind,), {"text": "What now?"})
    return rx.new_game("Parts", turn, players=1)


def test_each_part_is_asked_in_turn_and_can_be_taken_back(explore):
    app = explore(asking(Haul), ["human"])
    assert control(app, "rx-count").label == "1 player"
    assert button(app, "Rest") and not button(app, "Isle"), "no road leads from there"
    press(app, "Ford", "Back", "Mill", "Keep", "2")
    assert "Origin: Mill. Target: Keep. Carts: 2. Load?" in text(app, "rx-question")
    press(app, "Ale", "Rest")
    assert "Answered ('Mill', 'Keep', 2, 'ale')" in text(app, "rx-lines")
    assert "Answered None" in text(app, "rx-lines")


def test_a_free_part_is_typed_and_a_double_click_gives_one_part(explore):
    app = explore(asking(Gift), ["human"])
    began = app._session.moment
    press(app, "4")
    control(app, "rx-prompt").value = "hi"
    app._session.aimed_at = began
    press(app, "OK")
    assert text(app, "rx-question").endswith("Note?")
    press(app, "OK", "Yes")
    assert "Answered (4, 'hi', True)" in text(app, "rx-lines")


def test_undo_is_offered_only_with_something_to_take_back(explore):
    app = explore(asking(Haul), ["human"])
    assert not button(app, "Undo")
    press(app, "Let the bot decide", "Undo")
    assert button(app, "Redo") and not button(app, "Undo")
