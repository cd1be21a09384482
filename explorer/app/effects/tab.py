"""The Effects tab: a menu of pages, each made when first chosen."""

from functools import partial
from typing import Any

from explorer.app import kit
from explorer.app.effects.study import study_of
from explorer.app.session import Session


class EffectsTab:
    title = "Effects"

    def __init__(self, session: Session) -> None:
        # Imported here so that the app is on screen without them.
        from explorer.app.effects import changes, check_up, one_game, pages, searches, versions

        kinds: list[type[pages.Page]] = [
            changes.ChangesPage,
            check_up.CheckUpPage,
            versions.VersionsPage,
            searches.SweepPage,
            searches.RankingPage,
            searches.TuningPage,
            one_game.ChancesPage,
            one_game.LuckPage,
            one_game.PairPage,
        ]
        self._kinds = [kind for kind in kinds if kind.suits(session)]
        self._session, self._pages, self._chosen = session, dict[int, pages.Page](), 0
        self._keys = [
            kit.button(session, kind.title, partial(self._choose, index))
            for index, kind in enumerate(self._kinds)
        ]
        self.widget = kit.column(kit.row(*self._keys, css="rx-pages"), css="rx-odds rx-lab")
        self._study = study_of(session)
        self._study.listeners.append(self._follow_study)
        self._study.closers.append(self._close)
        self.widget.observe(self._on_close, "comm")
        session.listen("position", self._drop_stale)

    def update(self) -> None:
        if self._chosen not in self._pages:
            page = self._pages[self._chosen] = self._kinds[self._chosen](self._session)
            self.widget.children += (kit.styled(page.widget, "rx-page"),)
        for index, key in enumerate(self._keys):
            key.button_style = "primary" if index == self._chosen else ""
        for index, page in self._pages.items():
            kit.show(page.widget, index == self._chosen)
        self._drop_stale()
        self._pages[self._chosen].update()

    def _choose(self, index: int) -> None:
        if index != self._chosen and self._chosen in self._pages:
            self._pages[self._chosen].leave()
        self._chosen = index
        self.update()

    def _follow_study(self) -> None:
        self._drop_stale()
        if self._chosen in self._pages and self._kinds[self._chosen].follows_study:
            self._pages[self._chosen].update()

    def _drop_stale(self) -> None:
        for page in self._pages.values():
            page.drop_stale()

    def _on_close(self, change: Any) -> None:
        if change["new"] is None:
            self._study.listeners.remove(self._follow_study)
            self._study.closers.remove(self._close)
            self._close()

    def _close(self) -> None:
        for page in self._pages.values():
            page.stop()
        self._pages = {}
