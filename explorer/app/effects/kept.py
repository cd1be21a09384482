"""What has been asked of the lab. The questions outlast a reload; their games are in the cache."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from explorer.app.effects.study import study_of
from explorer.app.session import Session
from explorer.core.errors import FileError, RulesError
from explorer.core.seating import labels
from explorer.lab.running import live
from explorer.lab.running.job import Job, new_job
from explorer.record.ruleset import RuleSet

MOST_KEPT = 10  # results of each page, for each game


@dataclass(eq=False)
class Kept:
    """One press of Run: what was asked, of which rules, and what has come of it."""

    job: Job
    baseline: RuleSet
    asked: tuple[Any, ...]
    label: str
    inputs: list[Any]  # all that it takes to ask again
    result: Any = None
    running: bool = True
    recalled: bool = False  # an earlier app asked it, and this one has yet to


def _about(session: Session, page: str, rules: RuleSet) -> list[str]:
    """All that a question is about, but for the values of the rules."""
    design = rules.design
    own = [rule.name for rule in design.own_rules]
    board = str(design.map_key) if design.own_map else ""
    return [session.history.origin, page, rules.name, board, *own]


def remember(session: Session, page: str, kept: Kept) -> None:
    question = {
        "about": _about(session, page, kept.job.rules),
        "rules": dict(kept.job.rules.params.items()),
        "baseline": dict(kept.baseline.params.items()),
        "bots": labels(kept.job.players),
        "asked": kept.asked,
        "label": kept.label,
        "inputs": kept.inputs,
    }
    if archive := session.history.archive:
        with suppress(FileError):  # the history of games tells of a folder that cannot be written
            archive.add_question(question)


def recall(session: Session, page: str) -> list[Kept]:
    """What was asked on this page in this notebook before, of these rules at any values."""
    archive, rules, bots = session.history.archive, session.baseline, study_of(session).bots
    seated, found = dict(zip(labels(bots), bots, strict=True)), []

    def at(values: dict[str, Any]) -> RuleSet:
        return rules.tweak(None, **{n: v for n, v in values.items() if v != rules.params.get(n)})

    for each in archive.questions() if archive else ():
        with suppress(RulesError, LookupError, TypeError, AttributeError):  # a damaged file
            if each["about"] == _about(session, page, rules):
                players = [seated.get(name, name) for name in each["bots"]]
                job = new_job(at(each["rules"]), players, live.SEED)
                asked = tuple(each["asked"]), str(each["label"]), list(each["inputs"])
                found.append(Kept(job, at(each["baseline"]), *asked, running=False, recalled=True))
    return found[-MOST_KEPT:]
