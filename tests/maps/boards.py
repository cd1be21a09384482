"""What the tests of the games' own kinds of board share."""

import csv
import io
import random
import warnings

import explorer as rx
from explorer.core.files import File

MARKUP = "<img src=x onerror=window.ran=1>"


def upload(text, name="mine.csv"):
    return File(name, text.encode())


def played(rules, players=None, rounds=3):
    game = rx.Game(rules.tweak(max_rounds=rounds), players, seed=3).play()
    return game.events().text.tolist()


def assert_is_carried(rules, folder):
    """A rule file, a saved game and a run all bring the board back."""
    rules = rules.tweak(max_rounds=2)
    game = rx.Game(rules, seed=2).play()
    game.figure()
    run = rx.simulate(rules, games=2, seed=1, workers=1)
    rules.save(folder / "rules.toml"), game.save(folder / "game.json"), run.save(folder / "run")
    opened = rx.load_game(folder / "game.json")
    assert opened.events().text.tolist() == game.events().text.tolist()
    for back in (rx.load_rules(folder / "rules.toml"), rx.load_run(folder / "run").rules):
        assert back == rules
        assert rx.Game(back, seed=2).play().events().text.tolist() == game.events().text.tolist()


def survivors(rules, text, count, junk):
    """The rule sets that come of damaged copies of a file. Only our own error may refuse one."""
    chance = random.Random(1)
    for _ in range(count):
        damaged = text
        for _ in range(chance.randint(1, 3)):
            at = chance.randrange(len(damaged))
            put = chance.choice([*junk, "", "\n", '"', ",", " ", "\0", "#", "\t", "1e999"])
            damaged = damaged[:at] + put + damaged[at + chance.choice([0, 1, 1, 9]) :]
        try:
            with warnings.catch_warnings(action="ignore", category=rx.RulesWarning):
                fitted = rules.with_map(upload(damaged))
        except rx.RulesError:
            continue
        yield fitted


def as_csv(rows):
    file = io.StringIO()
    writer = csv.DictWriter(file, list(dict.fromkeys(key for row in rows for key in row)))
    writer.writeheader(), writer.writerows(rows)
    return file.getvalue()


def realm(across, up, houses):
    """A rectangle of territories, with a house on each of its first columns and ports round it."""
    return [
        {
            "territory": f"T{x}-{y}",
            "house": f"H{x}" if x < houses and y < 2 else "",
            "town": "yes" * ((x + y) % 3 == 0),
            "citadel": "yes" * (y == 0),
            "port": "yes" * (y == 0),
            "port_order": x if y == 0 else "",
            "x": x,
            "y": y,
            "neighbors": "; ".join([f"T{x - 1}-{y}"] * (x > 0) + [f"T{x}-{y - 1}"] * (y > 0)),
        }
        for x in range(across)
        for y in range(up)
    ]
