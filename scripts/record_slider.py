"""Film the README's animation in real JupyterLab: `python -m scripts.record_slider`."""

import shutil
import tempfile
from io import BytesIO
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect, sync_playwright

from tests.browser.driver import QUIET, App, Notebook, Server, Visit

FILM = Path(__file__).parents[1] / "docs" / "slider.gif"
# A headless browser draws no pointer.
POINTER = """() => {
    const dot = document.body.appendChild(document.createElement("div"));
    dot.style = `position: fixed; z-index: 99; width: 26px; height: 26px; margin: -13px;
        border-radius: 50%; background: #e69f0080; pointer-events: none`;
    const follow = ({ x, y }) => Object.assign(dot.style, { left: `${x}px`, top: `${y}px` });
    addEventListener("mousemove", follow, true);
}"""


def film(app: App) -> list[tuple[Image.Image, int]]:
    """Each picture, and the milliseconds for which it stays."""
    frames, mouse = [], app.page.mouse

    def shoot(milliseconds: int) -> None:
        app.page.wait_for_timeout(500)
        frames.append((Image.open(BytesIO(app.root.screenshot())).convert("RGB"), milliseconds))

    def spot(css: str) -> tuple[float, float]:
        box = app.root.locator(css).first.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def glide(start: tuple[float, float], end: tuple[float, float], steps: int) -> None:
        for step in range(1, steps + 1):
            mouse.move(*(a + (b - a) * step / steps for a, b in zip(start, end, strict=True)))
            shoot(70)

    app.page.evaluate(POINTER)
    expect(app.strip).to_contain_text("400 games 4")
    x, y = spot(".rx-param-defense_dice .noUi-handle")
    mouse.move(x + 90, y + 120)
    shoot(1200)
    glide((x + 90, y + 120), (x, y), 5)
    mouse.down()
    while "19.0%" not in app.strip.inner_text():
        x += 4
        mouse.move(x, y)
        shoot(90)
    mouse.up()
    shoot(500)
    expect(app.strip).to_contain_text("settled")
    shoot(2200)
    for tab in ("Odds", "Effects"):
        expect(app.strip).to_contain_text("Effect of your changes")
        app.tab(tab)
        expect(app.root.locator(".rx-charts:visible .point").first).to_be_attached()
        shoot(2600)
    return frames


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as home,
        Server(Path(home), "lab") as server,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        with Visit(browser, 1280, 700) as visit:
            app = Notebook(server, visit.page).app(
                "import os\nos.environ['EXPLORER_CACHE'] = 'off'\n"
                "game = rx.Game(rx.rules('risk'), seed=9)\n"
                "for _ in range(9): game.step_turn()\n"
                "app = rx.explore(game)"
            )
            (first, *rest), stays = zip(*film(app), strict=True)
    first.save(FILM, save_all=True, append_images=rest, duration=stays, loop=0, optimize=True)


if __name__ == "__main__":
    main()
