"""A button that uploads a file in pieces. Jupyter drops the connection on a message over 10 MB."""

from collections.abc import Callable
from typing import Any

import anywidget
from traitlets import Int

from explorer.app.session import Session
from explorer.core.errors import FileError


class Upload(anywidget.AnyWidget):
    limit = Int().tag(sync=True)
    _esm = """
    const PIECE = 2 ** 20;

    export default {
      render({ model, el }) {
        const button = el.appendChild(document.createElement("button"));
        const input = document.createElement("input");
        input.type = "file";
        button.className = "jupyter-widgets jupyter-button widget-upload";
        button.textContent = "From another folder";
        button.onclick = () => input.click();
        input.onchange = async () => {
          const [file] = input.files;
          if (!file) return;
          const { name, size } = file;
          const fits = size <= model.get("limit");
          const content = await file.slice(0, fits ? size : 0).arrayBuffer();
          input.value = ""; // so that the same file can be sent again, mended
          for (let at = 0; !at || at < content.byteLength; at += PIECE) {
            model.send({ name, size, at }, undefined, [content.slice(at, at + PIECE)]);
          }
        };
      },
    };
    """

    def __init__(self, session: Session, take: Callable[[bytes, str], object], limit: int) -> None:
        super().__init__(limit=limit)
        self._take, self._content = take, bytearray()
        self.on_msg(session.action(self._receive))

    def _receive(self, _: object, piece: dict[str, Any], buffers: list[Any]) -> None:
        name, size = piece["name"], piece["size"]
        if size > self.limit:
            raise FileError(f"{name} is larger than the limit of {self.limit // 10**6} MB.")
        self._content[piece["at"] :] = b"".join(buffers)
        if len(self._content) == size:
            content, self._content = bytes(self._content), bytearray()
            self._take(content, name)
