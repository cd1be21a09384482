"""Loading a map in the app."""

from playwright.sync_api import expect

from tests.maps.makers import csv_text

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
