import tomllib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import explorer as rx
from explorer import catalogue
from explorer.core.errors import FileError
from explorer.record.rulefile import MAX_BYTES, parse_rules
from tests.helpers import record

CLEAN = 'base = "risk"\n\n[params]\n# Café rules\ndefense_dice = 3\nties = "attacker"\n'
WANTED = rx.rules("risk", defense_dice=3, ties="attacker")


def opened(content):
    content = content.encode() if isinstance(content, str) else content
    return parse_rules(content, "mine.toml", catalogue.as_written)


def tribute(table, event):
    """Each turn pays a tribute of {levy}."""
    table.tally(event.seat, "tribute", table.params.levy)


def with_own_parts():
    rules = rx.rules("risk", max_rounds=2).with_param("levy", 2, help="Paid\na turn.")
    rules = rules.with_state("notes", {0: None, "$": [(1, 2.5), "'''\"\x7f😀"]})
    rules = rules.with_support("capital", lambda view, seat, origin, target: target == "Peru")
    return rules.on("turn_started", tribute).tweak(levy=40)


@pytest.mark.parametrize("name", rx.rule_sets())
def test_a_file_holds_only_what_differs(name, tmp_path):
    rules = rx.rules(name, max_rounds=17)
    path = rules.save(tmp_path / "mine.toml")
    assert tomllib.loads(path.read_text("utf-8")) == {
        "format": "rules-explorer rules", "version": 1, "base": name, "params": {"max_rounds": 17}
    }  # fmt: skip
    assert rx.load_rules(path) == rules


def test_a_saved_file_can_be_edited_and_added_to(tmp_path):
    path = rx.rules("risk", defense_dice=4).save(tmp_path / "mine.toml")
    text = path.read_text("utf-8").replace("defense_dice = 4", "defense_dice = 3")
    assert opened(f'{text}ties = "attacker"') == WANTED


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("utf-16-be"),
        CLEAN.encode("cp1252"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", " \t\n\n  "),
        CLEAN.replace(" = ", "\xa0=\xa0"),
        CLEAN.upper(),
        CLEAN.replace("[params]", ""),
        CLEAN.replace('"risk"', "' Risk '").replace("defense_dice", '"Defense dice"'),
        CLEAN.replace("= 3", "= 3.0"),
        CLEAN.replace("= 3", '= "3"') + "retreat = ' True'",
    ],
)
def test_files_as_people_save_them(content):
    assert opened(content) == WANTED


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("Our rules\n" + CLEAN, "line 1: 'Our rules'.*# before a remark"),
        (CLEAN.replace("defense", "defence"), "line 5.*Did you mean 'defense_dice'"),
        (CLEAN.replace("= 3", "= 30"), "line 5.*from 1 to 10, not 30"),
        (CLEAN.replace("= 3", '= "three"'), "line 5.*from 1 to 10, not 'three'"),
        (CLEAN.replace("= 3", "= 2,5"), "line 5"),
        (CLEAN.replace('"attacker"', "“attacker”"), "line 6.*straight quotes"),
        (CLEAN + "defense_dice = 2", "line 7.*given twice"),
        (CLEAN + "DEFENSE_DICE = 2", "defense_dice is given twice"),
        (CLEAN.replace("risk", "rsik"), "line 1.*Did you mean 'risk'"),
        (CLEAN.replace("[params]", "[parms]"), "line 3.*Did you mean 'params'"),
        ("", "names no game"),
        ("version = 2\n" + CLEAN, "newer Rules Explorer"),
        ('format = "other"\n' + CLEAN, "not a rule file"),
        (b"\x1f\x8b\x08", "rx.load_game"),
        (b"PK\x03\x04\x14\0\0\0", "not text"),
        pytest.param("a." * 100_000 + "a = 1", "too many dots", id="deep key"),
        pytest.param("a = " + "[" * 100_000, "damaged", id="deep list"),
        pytest.param(CLEAN + "max_rounds = 0x" + "f" * 100_000, "damaged", id="long number"),
        pytest.param(b"#" * (MAX_BYTES + 1), "limit of 10 MB", id="large"),
    ],
)
def test_a_bad_file_is_refused_with_its_line_and_cause(content, message):
    with pytest.raises(FileError, match=f"mine.toml.*{message}"):
        opened(content)


def test_a_file_may_name_a_preset():
    preset = next(iter(rx.rules("riskopoly").design.presets))
    found = opened(f'base = "riskopoly"\npreset = "{preset}"\nmax_rounds = 9')
    assert found == rx.rules("riskopoly", preset, max_rounds=9)


def test_own_rules_travel_as_text_and_play_only_when_given_again(tmp_path):
    rules = with_own_parts()
    path = rules.save(tmp_path / "mine.toml")
    assert "def tribute(table, event):\n" in path.read_text("utf-8")
    inert = rx.load_rules(path)
    assert "tribute of 40" in repr(inert.rulebook())
    assert inert.design.own_state == rules.design.own_state
    assert inert.save(tmp_path / "again.toml").read_bytes() == path.read_bytes()
    with pytest.raises(rx.RulesError, match=r"'capital' is your own.*rules="):
        rx.Game(inert)
    with pytest.raises(rx.RulesError, match="'capital' is your own"):
        rx.simulate(inert, games=1, workers=1, progress=False)
    with pytest.raises(FileError, match="lack its own rule 'capital'"):
        rx.load_rules(path, rules=rx.rules("risk"))

    revived = rx.load_rules(path, rules=rules.tweak(levy=1))
    assert revived == rules
    assert record(rx.Game(revived, seed=1).play()) == record(rx.Game(rules, seed=1).play())


def test_adding_a_rule_again_brings_its_text_to_life(tmp_path):
    rules = rx.rules("risk").with_param("levy", 2).on("turn_started", tribute)
    assert rx.load_rules(rules.save(tmp_path / "mine.toml")).on("turn_started", tribute) == rules


@pytest.fixture(scope="module")
def full_file(tmp_path_factory):
    return with_own_parts().save(tmp_path_factory.mktemp("rules") / "mine.toml").read_bytes()


SCRAPS = [b"", b"[", b"]", b"=", b'"', b"\n", b"{}", b"[[]]", b"nan", b"-1", b"1979-05-27", b"\xff"]


@settings(max_examples=120)
@given(data=st.data())
def test_damage_raises_only_our_own_errors(full_file, data):
    lines = full_file.split(b"\n")
    index, scrap = data.draw(st.integers(0, len(lines) - 1)), data.draw(st.sampled_from(SCRAPS))
    line = lines[index]
    cut = data.draw(st.sampled_from([0, line.find(b"=") + 1, len(line) // 2, len(line)]))
    lines[index] = line[:cut] + scrap
    try:
        rules = opened(b"\n".join(lines))
    except FileError as error:
        assert "mine.toml" in str(error)
    else:
        assert "Risk" in repr(rules.rulebook())
