"""Loading a map in the app."""

from pathlib import Path

from playwright.sync_api import expect

import explorer as rx
from tests.maps.makers import continent, csv_text

MARKUP = "<img src=x onerror=window.ran=1>"


def test_a_person_loads_a_map_mends_it_and_reads_its_report(notebook):
    app = notebook.app('app = rx.explore(rx.rules("risk", defense_dice=3))')
    clean = csv_text().replace("Mid Land", MARKUP)
    app.press("Map")

    def upload(text):
        with notebook.page.expect_file_chooser() as chooser:
            app.root.get_by_role("button", name="From another folder").click()
        chooser.value.set_files({"name": "a.csv", "mimeType": "text/csv", "buffer": text.encode()})

    upload(clean.replace("Port; Reef", "Prot; Reef"))
    expect(app.message).to_contain_text("Row 5: the neighbour 'Prot'")
    upload(clean)
    expect(app.message).to_contain_text("A new game on a: 6 territories")
    assert notebook.value("[app.rules.params[n] for n in ('bonus_north', 'defense_dice')]") == [
        2,
        3,
    ]

    app.tab("Map report")
    expect(app.root.locator(".rx-map-words")).to_contain_text(f"{MARKUP} (cuts off 2)")
    expect(app.root.locator(".rx-map-report")).to_contain_text("<img src=x")
    assert notebook.page.evaluate("window.ran") is None

    app.press("Map")
    app.choose(".rx-drawer", "Lesson Island")
    app.press("Save a copy to edit")
    expect(app.message).to_contain_text("my_map.csv")
    app.press("Play on this map")
    expect(app.message).to_contain_text("A new game on my_map: 12 territories")

    # The drawer remembers the file, so that it can be edited and played again at one press.
    folder = Path(notebook.value("__import__('os').getcwd()"))
    rx.map_template(folder / "larger.csv", continent(90)).replace(folder / "my_map.csv")
    app.press("Map")
    app.press("Play on this map")
    expect(app.message).to_contain_text("A new game on my_map: 90 territories")
    board = app.root.locator(".js-plotly-plot").first
    seen = "p => [...p.querySelectorAll('.bartext')].filter(t => t.getBoundingClientRect().width)"
    before = board.evaluate(f"{seen}.length")
    box = board.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    notebook.page.mouse.move(x - 80, y - 70)
    notebook.page.mouse.down()
    notebook.page.mouse.move(x + 80, y + 70, steps=4)
    notebook.page.mouse.up()
    notebook.page.wait_for_function(f"{seen}.length > {before}", arg=board.element_handle())
