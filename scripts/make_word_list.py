"""Make Scrabbleship's built-in word list from SCOWL 2020.12.07.

    apt-get install scowl
    python scripts/make_word_list.py /usr/share/dict/scowl

It takes the English and American words up to size 70 that are 2 to 15 plain lower-case letters,
which leaves out names. Then it drops abbreviations, slurs and obscenities, and puts the words
that bots avoid after a blank line. Run it again after any change to data/unfit.txt.
"""

import gzip
import re
import sys
from pathlib import Path

from explorer.core.files import write_atomically
from explorer.games.scrabbleship import manners

TARGET = Path(manners.__file__).parent / "data" / "words.txt.gz"
LARGEST_SIZE = 70
# SCOWL files these among its words: plurals of single letters, units and symbols.
ABBREVIATIONS = "CS CSC CSCH DKL GS HHD KB KS LM LN LS LX MB MF MS PS RS SS SSH TS"


def scowl_words(folder: Path) -> set[str]:
    lists = [*folder.glob("english-words.*"), *folder.glob("american-words.*")]
    if not lists:
        sys.exit(f"There are no SCOWL lists in {folder}. Name the folder with english-words.10.")
    return {
        word.upper()
        for path in lists
        if int(path.suffix[1:]) <= LARGEST_SIZE
        for word in path.read_text("latin-1").split("\n")
        if re.fullmatch("[a-z]{2,15}", word)
    }


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    words = scowl_words(Path(sys.argv[1])) - set(ABBREVIATIONS.split())
    words -= manners.unfit(words, manners.OFFENSIVE)
    awkward = manners.unfit(words, manners.AWKWARD)
    text = "\n".join([*sorted(words - awkward), "", *sorted(awkward), ""])
    write_atomically(TARGET, gzip.compress(text.encode(), mtime=0))
    print(f"Wrote {len(words):,} words to {TARGET}.")
