import os
import platform
import sys
import tempfile

from benchmarks import (
    bots,
    browser,
    contests,
    history,
    maps,
    odds,
    play,
    replays,
    runs,
    site,
    verdicts,
)

SECTIONS = {
    "play": play.play,
    "recording": play.recording,
    "tables": runs.recorded_tables,
    "odds": odds.odds,
    "workers": runs.workers,
    "scale": runs.scale,
    "maps": maps.maps,
    "saves": maps.saves,
    "replays": replays.replays,
    "questions": bots.questions,
    "thinker": bots.thinker,
    "pig": bots.pig,
    "app": browser.latency,
    "verdicts": verdicts.verdicts,
    "memory": browser.memory,
    "styles": contests.styles,
    "deals": contests.deals,
    "history": history.history,
    "site": site.site,
}


def main() -> None:
    chosen = sys.argv[1:] or list(SECTIONS)
    if set(chosen) - set(SECTIONS):
        sys.exit(f"Choose from: {' '.join(SECTIONS)}")
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    with tempfile.TemporaryDirectory() as cache:
        os.environ["EXPLORER_CACHE"] = cache
        for name in chosen:
            print(f"\n### {name}\n")
            rows = SECTIONS[name]()
            header = next(rows)
            print("|", " | ".join(header), "|\n|" + "---|" * len(header))
            for row in rows:
                print("|", " | ".join(row), "|", flush=True)


if __name__ == "__main__":
    main()
