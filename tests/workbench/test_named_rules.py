"""A rule set's title, its note, and a user's comments in its file."""

import pickle

import pytest

import explorer as rx

QUIET = {"workers": 1, "progress": False}
PLAIN = rx.rules("risk", victory_territories=18)
NAMED = PLAIN.named("Quick <b>war</b>", note='Tuesday\n"# not a comment"')
WORDS = NAMED.title, NAMED.note
COMMENTED = """\
# Our club's rules.
base = "risk"  # not Riskopoly
Title = "Club # 1"

# Ann wanted this.
"Defense dice" = 3  # 4 was too many
ties = "attacker"  # Bo's idea
# Try cards next.
"""


def words(rules):
    return rules.title, rules.note


def toll(table, event):
    table.tally(event.seat, "tolls")  # no comment of the file's


def test_a_title_stays_through_changes_and_plays_no_part_in_equality():
    changed = NAMED.tweak(wild_cards=1).on("turn_started", toll).with_param("fee", 1)
    changed = changed.with_state("pot", 0).with_map(PLAIN.design.board)
    assert words(changed) == words(pickle.loads(pickle.dumps(NAMED))) == WORDS
    assert NAMED == PLAIN and hash(NAMED) == hash(PLAIN) and words(PLAIN) == ("Risk", "")
    assert words(NAMED.named("Other")) == ("Other", "") and "<b>war" not in NAMED._repr_html_()
    for bad in (("",), (3,), ("x" * 201,), ("Fine", None)):
        with pytest.raises(rx.RulesError, match="is text of"):
            PLAIN.named(*bad)


def test_a_title_is_kept_in_files_and_makes_no_other_run(tmp_path):
    assert words(rx.load_rules(NAMED.save(tmp_path / "r.toml"))) == WORDS
    assert words(rx.load_game(rx.Game(NAMED).save(tmp_path / "g.json.gz")).rules) == WORDS
    rx.simulate(PLAIN, 1, out=tmp_path / "run", **QUIET)
    rx.simulate(NAMED, 2, out=tmp_path / "run", **QUIET)
    assert words(rx.load_run(tmp_path / "run").rules) == WORDS


def test_versions_are_known_by_their_titles():
    versions = [PLAIN.named("A"), PLAIN.named("B"), PLAIN.named("B").tweak(wild_cards=0)]
    titles = rx.compare(versions, games=2, **QUIET).table.loc["rounds"].index
    assert titles.tolist() == ["A", "B", "B (Wild cards 2 → 0)"]


@pytest.mark.parametrize("name", ["club.toml", "copy.toml"])
def test_comments_stay_with_their_entries(tmp_path, name):
    (tmp_path / "club.toml").write_text(COMMENTED)
    rules = rx.load_rules(tmp_path / "club.toml").tweak(defense_dice=1, ties="defender")
    rules = rules.on("turn_started", toll)
    text = rules.save(tmp_path / name).read_text()
    assert text.startswith("# Our club's rules.\n") and 'base = "risk"  # not Riskopoly' in text
    assert "# Ann wanted this.\ndefense_dice = 1  # 4 was too many" in text
    assert "# On ties, which this file no longer sets:\n# Bo's idea\n# Try cards next." in text
    again = rx.load_rules(tmp_path / name, rules)
    assert again == rules and again.title == "Club # 1"
    assert (
        again.save(tmp_path / name).read_text() == text == rules.save(tmp_path / name).read_text()
    )


def test_a_save_keeps_the_comments_of_the_file_that_it_replaces(tmp_path):
    rules = PLAIN.with_map(PLAIN.design.board)
    path = rules.save(tmp_path / "map.toml")
    path.write_text(path.read_text().replace("borders = [\n", "borders = [\n  # check Siam\n"))
    assert "# check Siam\nborders = [" in rules.tweak(wild_cards=0).save(path).read_text()
    assert rx.load_rules(path) == rules.tweak(wild_cards=0)
    assert "Siam" not in rx.rules("monopoly").save(path).read_text()
