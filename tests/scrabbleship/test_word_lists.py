"""The built-in word list, and a user's own."""

import gzip
import pickle
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import explorer as rx
from explorer.core.errors import FileError
from explorer.games.scrabbleship import manners, word_files
from explorer.games.scrabbleship.word_files import lexicon_of, read_words
from tests.helpers import record
from tests.maps.makers import xlsx_bytes
from tests.scrabbleship.positions import lay, set_rack, table_with

ANIMALS = "ant ape asp bat bee cat cow doe dog eel elk emu ewe fox hen owl pig ram rat sow"


@pytest.fixture
def animals(tmp_path):
    path = tmp_path / "animals.txt"
    path.write_text(ANIMALS.replace(" ", "\n"), encoding="utf-8")
    return path


@pytest.fixture
def as_in_a_new_process(monkeypatch):
    return lambda: monkeypatch.setattr(word_files, "_read", {})


def test_the_built_in_list_has_inflections_and_no_names_or_abbreviations():
    words = set(lexicon_of(""))
    assert len(words) > 109_000 and all(re.fullmatch("[A-Z]{2,15}", word) for word in words)
    assert {"SCRABBLE", "JOINS", "GEESE", "RUNNING", "HAPPIEST", "QI"} <= words
    assert not {"LONDON", "ALICE", "ETC", "USA", "KB", "TS"} & words


def test_the_built_in_list_has_no_slur_or_obscenity_but_keeps_their_innocent_neighbours():
    words = set(lexicon_of(""))
    assert not manners.unfit(words, manners.OFFENSIVE)
    assert not {"FUCKING", "BULLSHITTED", "WHORING", "DAGOES", "GYPPED", "SLUTTIEST"} & words
    innocent = "SPICES SPIKES ASSESS CLASS COCKPIT SWANKY MISHIT RACCOON TITLE JEWEL HOSES GRAPE"
    assert set(innocent.split()) <= set(lexicon_of("").polite)


def test_the_built_in_list_sets_apart_just_the_awkward_words():
    lexicon = lexicon_of("")
    assert set(lexicon) - set(lexicon.polite) == manners.unfit(set(lexicon), manners.AWKWARD)


def test_inflections_and_derived_words_are_caught_with_their_stems():
    assert not {"GYPSIES", "HARELIPPED", "PALEFACES", "WELSHING"} & set(lexicon_of(""))
    assert not {"LEWDEST", "KINKIER", "IDIOTIC", "SUICIDAL"} & set(lexicon_of("").polite)


def test_a_person_may_lay_a_proper_word_that_bots_avoid():
    assert lay(table_with(), 0, "SEX", "B4") == 20
    assert "SEX" not in lexicon_of("").polite


def test_a_users_list_replaces_the_built_in_one_and_always_holds_scrabble(animals):
    table = table_with(word_list=animals)
    lay(table, 0, "EMU", "C3")
    lay(table, 0, "SCRABBLE", "C9")
    set_rack(table, 0, "AT")
    with pytest.raises(rx.IllegalMove, match="AT is not in the word list"):
        table.run("scrabbleship_turn", 0, answers=[("AT", "C12")])


@pytest.mark.parametrize("bot", ["balanced", "random"])
def test_bots_lay_nothing_unfit_from_a_users_list_along_or_across(bot, tmp_path):
    letters = "AEIOSTH"
    pairs = {one + other for one in letters for other in letters}
    triples = {pair + last for pair in pairs for last in letters}
    unfit = {"HO", "HOS", "ASS", "TIT", "TITS", "SHIT", "SHITS", "SHAT", "ASSES"}
    path = tmp_path / "rude.txt"
    path.write_text("\n".join(pairs | triples | unfit), encoding="utf-8")
    rules = rx.rules("scrabbleship", word_list=path, max_rounds=25)
    steps = record(rx.Game(rules, [bot] * 4, seed=1).play())
    laid = [data for kind, _, _, data, *_ in steps if kind == "word_laid"]
    crosswords = {word for data in laid for word in data["crosswords"]}
    assert len(crosswords) > 5 and not unfit & {*crosswords, *(data["word"] for data in laid)}


SAVED_AS = {
    "windows": "Cat\r\nDOG\r\néclair\r\n".encode("cp1252"),
    "old mac": "cat\rdog\réclair".encode(),
    "marked utf-8": "cat\ndog\néclair\n".encode("utf-8-sig"),
    "utf-16": "cat\r\ndog\r\néclair\r\n".encode("utf-16"),
    "gzip": gzip.compress(b"cat\ndog\neclair\n"),
    "untidy": "# Pets\n\n  cat \ndog\xa0\ncat\neclair # not a pet\nit's\na\nice cream\n".encode(),
    "titled": b"My words (2026), for class\n\ncat\ndog\neclair\n",
    "one line": b"cat, dog; eclair",
    "counts": b"cat 120\ndog 80\neclair 1\n",
    "table": b'"rank";"word";"french"\n1;"cat";"chat"\n2;"dog";"chien"\n3;"eclair";"eclair"\n',
    "table under a title": b"Pets,\n,\nword,count\ncat,1\ndog,2\neclair,3\n",
    "definitions": b"CAT\ta small pet [n]\nDOG\ta loyal pet, at times\nECLAIR\ta cake [n]\n",
    "spell checker": b"3\ncat/SM\ndog/SMG\neclair\n",
    "json": b'[\n  "cat",\n  "dog",\n  "eclair"\n]\n',
    "numbered": b"1. cat\n2. dog\n3. eclair\n",
    "definitions with commas": b"CAT a pet, often [n CATS, -S]\nDOG <dog> [n]\nECLAIR long, iced\n",
    "a glossary": b'cat - a pet; small\ndog: "loyal, at times\neclair (a cake)\n',
    "definitions in small letters": b"cat a small pet\ndog a pet, or a hound\neclair a cake\n",
    "a total": b"word,points\ncat,5\ndog,5\neclair,8\nTotal,18\n",
    "a sum by another name": b"animal;n\ncat;5\ndog;5,5\neclair;8\nAll;18,5\n",
    "no total, by chance": b"word,points\ncat,5\ndog,5\neclair,10\n",
    "a total, with spaces": b"word n\ncat 5\ndog 5\neclair 8\nTotal 18\n",
    "a phrase in a glossary": b"cat: a pet\ndog: a pet\nice cream: a sweet\neclair: a cake\n",
    "one definition": b"1. cat\n2) dog - a pet, loyal\n3. eclair\n",
    "a title with a comma": b"Animals, week 3\ncat\ndog\neclair\n",
    "a total of untidy numbers": b"word,n\ncat,n/a\ndog,5E+00\neclair,8\nTotal,18\n",
    "a heading": b"Words\ncat\ndog\neclair\n",
    "a column of kinds": b"cat,noun\ndog,noun\neclair,noun\n",
    "several on a line": b"cat, dog\neclair\ncat\n",
    "several on every line": b"cat, dog, cat\ndog, eclair\neclair, cat, dog\n",
    "several with spaces": b"cat dog eclair\ndog eclair cat\n",
    "workbook": xlsx_bytes([["Week 1"], [], ["No", "Word"], [1, "cat"], [2, "dog"], [3, "éclair"]]),
    "workbook, one column": xlsx_bytes([[None, "cat"], [None, "dog_x000D_"], [None, "eclair"]]),
}


@pytest.mark.parametrize("how", SAVED_AS)
def test_a_list_is_read_however_it_was_saved(how, tmp_path):
    (tmp_path / "words").write_bytes(SAVED_AS[how])
    assert rx.rules("scrabbleship", word_list=tmp_path / "words").words == ["CAT", "DOG", "ECLAIR"]


@pytest.mark.parametrize(
    ("text", "words", "told"),
    [
        ("hus\nrød\nbil\næble\nkat\n", "BIL HUS KAT", "Left out 2 entries.*'rød', 'æble'"),
        ("cat\ndog\nice cream\na\nowl\n", "CAT DOG OWL", "2 entries.*'ice cream', 'a'"),
        ("Word\ncat\ndog\n", "CAT DOG", "a heading or a total: 'Word'"),
        ("word,n\ncat,1\ndog,2\nTotal,3\n", "CAT DOG", "a heading or a total: 'Total'"),
        ("Pets\ncat\ndog\nowl\n", "CAT DOG OWL PETS", "'Pets' was taken as a word"),
        ("word,points\ncat,5\nword,8\ntotal,5\n", "CAT TOTAL WORD", None),
    ],
)
def test_nothing_is_left_out_in_silence(text, words, told, tmp_path, recwarn):
    (tmp_path / "words").write_text(text, "utf-8")
    assert rx.rules("scrabbleship", word_list=tmp_path / "words").words == words.split()
    assert [bool(re.search(told, str(each.message))) for each in recwarn] == [True] * bool(told)


def test_the_app_tells_what_a_list_left_out(tmp_path):
    (tmp_path / "words").write_text("hus\nrød\nbil\nkat\n", "utf-8")
    session = rx.explore(rx.rules("scrabbleship", max_rounds=1))._session
    session.tweak(word_list=str(tmp_path / "words"))
    assert "Left out 1 entry" in session.message and session.rules.words == ["BIL", "HUS", "KAT"]


def test_only_a_game_of_words_has_words():
    assert "GEESE" in rx.rules("scrabbleshipopolyrisk").words
    assert not hasattr(rx.rules("risk"), "words")


UNREADABLE = {
    "has no words in it": [b"", b"# Pets\n\n", b"week,word,points\n", b"Word\n\n"],
    "not a list of words": [b"1\n2\n3\n", "кот\nпёс\nox\n".encode(), b"a b\nc d\n"],
    "is not text": [b"\x89PNG\x00\x00\x01"],
    "damaged, or is not an xlsx": [b"PK\x03\x04\x00\x00"],
    "not plain text": [b"{\\rtf1\\ansi cat\\par\ndog}"],
    "several words on a line": [b"cat,chat\ndog,chien\n"],
    "truncated or damaged": [gzip.compress(b"cat\ndog\n" * 50)[:-6]],
    "unpacks to more than": [gzip.compress(b"cat\n" * 300)],
    "larger than the limit": [b"cat\n" * 300],
    "more than the limit of 100 lines": [b"cat\n" * 101],
}


@pytest.mark.parametrize("reason", UNREADABLE)
def test_a_file_that_is_no_word_list_is_refused_with_the_reason(reason, tmp_path, monkeypatch):
    monkeypatch.setattr(word_files, "MAX_BYTES", 1000)
    monkeypatch.setattr(word_files, "MAX_LINES", 100)
    for content in UNREADABLE[reason]:
        (tmp_path / "words").write_bytes(content)
        with pytest.raises(rx.RulesError, match=reason):
            rx.rules("scrabbleship", word_list=tmp_path / "words")


def test_a_missing_file_or_a_folder_is_refused(tmp_path):
    with pytest.raises(rx.RulesError, match=r"Cannot read .*absent"):
        rx.rules("scrabbleship", word_list=tmp_path / "absent.txt")
    with pytest.raises(rx.RulesError, match="is not a file"):
        rx.rules("scrabbleship", word_list=tmp_path)


@settings(max_examples=200, derandomize=True, database=None, deadline=None)
@given(st.sampled_from(list(SAVED_AS.values())), st.data())
def test_a_damaged_file_gives_words_or_a_clear_error(tmp_path_factory, content, data):
    start = data.draw(st.integers(0, len(content)))
    stop = data.draw(st.integers(start, len(content)))
    path = tmp_path_factory.getbasetemp() / "damaged.txt"
    path.write_bytes(content[:start] + data.draw(st.binary(max_size=8)) + content[stop:])
    try:
        words = read_words(path)
    except FileError as error:
        assert "damaged.txt" in str(error)
    else:
        assert words and all(re.fullmatch("[A-Z]{2,15}", word) for word in words)


def test_a_worker_reads_the_same_words_from_any_folder(animals, monkeypatch, as_in_a_new_process):
    monkeypatch.chdir(animals.parent)
    rules = rx.rules("scrabbleship", word_list="animals.txt", max_rounds=3)
    here = record(rx.Game(rules, seed=1).play())
    monkeypatch.chdir(animals.parent.parent)
    as_in_a_new_process()
    shipped = rx.rules("scrabbleship", **pickle.loads(pickle.dumps(dict(rules.params))))
    assert record(rx.Game(shipped, seed=1).play()) == here


@pytest.mark.parametrize("fate", ["moved", "changed"])
def test_a_saved_game_opens_without_its_list_and_goes_on_only_with_the_same_words(
    fate, animals, tmp_path, monkeypatch, as_in_a_new_process
):
    game = rx.Game(rx.rules("scrabbleship", word_list=animals, max_rounds=3), seed=1)
    for _ in range(3):
        game.step_turn()
    saved, so_far = game.save(tmp_path / "game.json.gz"), record(game)
    whole = record(game.play())
    (tmp_path / "elsewhere").mkdir()
    moved = animals.rename(tmp_path / "elsewhere" / animals.name)
    if fate == "changed":
        animals.write_text("cat\ndog\n", encoding="utf-8")
    as_in_a_new_process()

    loaded = rx.load_game(saved)
    with pytest.raises(rx.RulesError, match="has moved or changed"):
        loaded.play()
    assert record(loaded) == so_far
    assert record(loaded.branch(word_list=moved).play()) == whole
    as_in_a_new_process()
    monkeypatch.chdir(moved.parent)
    assert record(loaded.play()) == whole
