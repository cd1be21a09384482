"""The line that says what an action did, or why it was refused."""

from explorer.app import kit
from explorer.app.session import Session


class MessageLine:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._words, self._offer = kit.html(css="rx-message"), kit.row(css="rx-offer")
        self.widget = kit.row(self._words, self._offer, css="rx-message-line")
        session.listen("message", self.update)
        self.update()

    def update(self) -> None:
        session, offer = self._session, self._session.offer
        kind, text = "alert" if session.failed else "status", kit.safe(session.message)
        self._words.value = f'<div role="{kind}">{text}</div>' if text else ""
        parts = []
        if offer:
            parts = [kit.button(session, offer.label, offer.accept, primary=True)]
            parts += [kit.html(kit.safe(offer.text))] if offer.text else []
        kit.refill(self._offer, parts)
