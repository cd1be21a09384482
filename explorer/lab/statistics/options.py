"""How often the options of a user's questions were taken, in words."""

from explorer.core.choices import FEW, Counts
from explorer.core.words import few, listed, percent

_ENOUGH = 30  # offers, before an option is called dead
_BY_CHANCE = 7  # and so many that mere chance would have taken it this often
_DEAD = 0.1  # of an equal share. Look-ahead is noisy, and now and then takes even the worst.
_MOST_TOLD = 4


def add_up(total: Counts, more: Counts) -> None:
    for about, fared in more.items():
        for option, (offered, taken) in fared.items():
            times = total.setdefault(about, {}).setdefault(option, [0, 0])
            times[0] += offered
            times[1] += taken


def options_taken(counts: Counts) -> list[str]:
    """A sentence for each of the commonest questions."""
    asked = {about: sum(taken for _, taken in fared.values()) for about, fared in counts.items()}
    sentences = []
    for about in sorted(asked, key=lambda about: -asked[about])[:_MOST_TOLD]:
        fared = counts[about]
        shares = {option: taken / offered for option, (offered, taken) in sorted(fared.items())}
        told = sorted(shares, key=lambda option: -fared[option][1])
        told = told if len(told) <= FEW else told[:3]
        taken = listed(f"“{option}” {percent(shares[option])}" for option in told)
        most = f" most often, of {len(shares)} options," if len(told) < len(shares) else ""
        sentence = (
            f"Asked “{about}”, players{most} took {taken} of the times that each was offered."
        )
        enough = max(_ENOUGH, _BY_CHANCE * len(shares))
        dead = [o for o in shares if fared[o][0] >= enough and shares[o] < _DEAD / len(shares)]
        if dead:
            named = few([f"“{option}”" for option in dead], 6)
            sentence += f" Dead, since hardly anyone wants {'it' if len(dead) == 1 else 'them'}: "
            sentence += f"{listed(named)}."
        sentences.append(sentence)
    return sentences
