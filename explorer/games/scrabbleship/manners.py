"""Which words are unfit for a classroom, by the entries in data/unfit.txt."""

from collections.abc import Collection, Iterator
from functools import cache
from importlib.resources import files

OFFENSIVE, AWKWARD = "offensive", "awkward"

_ENDINGS = (
    *("ED", "ING", "INGS", "ER", "ERS", "EST", "ISH", "ISM", "ISMS", "IST", "ISTS"),
    *("Y", "IE", "IES", "IER", "IEST", "ILY", "INESS"),
)


def unfit(words: Collection[str], *kinds: str) -> set[str]:
    """Those of the words, all in capitals, that are of these kinds."""
    text = "\n{}\n".format("\n".join(words))
    found: set[str] = set()
    for kind in kinds:
        entries = _entries()[kind]
        caught = {word for entry in entries if entry[0] != "!" for word in _caught(entry, text)}
        found |= caught - {entry[1:] for entry in entries if entry[0] == "!"}
    return found.intersection(words)


@cache
def _entries() -> dict[str, list[str]]:
    sections: dict[str, list[str]] = {}
    for line in (files(__package__) / "data" / "unfit.txt").read_text("utf-8").splitlines():
        if line.startswith("["):
            entries = sections[line.strip("[]")] = []
        elif line and not line.startswith("#"):
            entries += line.upper().split()
    return sections


def _caught(entry: str, text: str) -> Iterator[str]:
    if "*" in entry:
        yield from _holding(f"\n{entry}\n".replace("\n*", "").replace("*\n", ""), text)
        return
    word = entry.removesuffix("+")
    yield from (word, f"{word}S", f"{word}ES")
    if word.endswith("Y"):
        yield f"{word[:-1]}IES"
    if entry.endswith("+"):
        for stem in (word, word + word[-1], word.removesuffix("E")):
            yield from (stem + ending for ending in _ENDINGS)


def _holding(fragment: str, text: str) -> Iterator[str]:
    """The lines that hold a fragment. One search of the text is quicker than one for each word."""
    at = text.find(fragment)
    while at >= 0:
        end = text.index("\n", at + 1)
        yield text[text.rindex("\n", 0, at + 1) + 1 : end]
        at = text.find(fragment, end)
