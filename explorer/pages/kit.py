"""A kit to print: the aid, the boards tiled over sheets, and cards and tokens to cut out."""

from collections.abc import Iterator, Sequence
from html import escape
from itertools import product
from math import ceil
from pathlib import Path
from string import ascii_uppercase

from explorer.core.errors import unknown
from explorer.core.files import PathLike
from explorer.core.rules import checked_rules
from explorer.core.words import counted, listed
from explorer.draw.kit import Kit, Mat, Piece, Tray, shape, words
from explorer.draw.printed import STYLE
from explorer.draw.spec import INK, brightness
from explorer.pages.aid import aid
from explorer.pages.page import write_page
from explorer.record.ruleset import RuleSet

# What a sheet holds inside margins of 10 mm, less the line that names it.
_PAPERS = {"A4": (190, 269), "Letter": (195, 251)}
_RIM = 6  # round a board's sheet, for the joining marks
_HEADING = 9
_TOKEN = 30  # a piece that is lower than this is a token


def export_kit(rules: RuleSet, path: PathLike, paper: str = "A4") -> Path:
    """Write one page that prints what the table needs, on "A4" or "Letter" paper."""
    rules = checked_rules(rules)
    name = {each.lower(): each for each in _PAPERS}.get(str(paper).strip().lower())
    if name is None:
        raise unknown("paper", paper, _PAPERS)
    width, height = _PAPERS[name]
    arts = [load() for load in rules.design.art]
    kits: list[Kit] = [art.kit()(rules) for art in arts if art.kit]
    mats = [mat for kit in kits for mat in kit.mats]
    boards = [
        sheet
        for number, mat in enumerate(mats)
        for sheet in [*_tiles(mat, f"mat{number}", width, height)] * mat.copies
    ]
    cut_outs = [*_cut_outs([tray for kit in kits for tray in kit.trays], width, height)]
    contents = ["the aid"]
    for count, what in ((len(boards), "boards"), (len(cut_outs), "pieces to cut out")):
        contents += [f"{counted(count, 'sheet')} of {what}"] * bool(count)
    joining = " Cut each board's sheets along the frame, and join them where the rings close."
    drawings = "".join(f'<g id="mat{n}">{"".join(mat.elements)}</g>' for n, mat in enumerate(mats))
    body = (
        f"<style>{STYLE} @page {{ size: {name}; }} section {{ width: {width}mm; }}</style>"
        f"<nav>This kit has {listed(contents)}. Print it from your browser's menu, "
        f"on {name} paper, on one side and at 100%.{joining * bool(boards)}</nav>"
        f'<svg class="drawings"><defs>{drawings}</defs></svg>'
        + aid(rules, kits, width, height)
        + "".join(f"<section>{sheet}</section>" for sheet in [*boards, *cut_outs])
    )
    return write_page(path, "kit", f"{rules.design.title}: a kit to print", body)


def _tiles(mat: Mat, key: str, width: float, height: float) -> Iterator[str]:
    """Equal parts of a board, upright or on their sides, whichever takes fewer sheets."""
    narrow, long = width - 2 * _RIM, height - 2 * _RIM
    upright = ceil(mat.width / narrow), ceil(mat.height / long)
    sideways = ceil(mat.width / long), ceil(mat.height / narrow)
    columns, rows = min(upright, sideways, key=lambda grid: grid[0] * grid[1])
    across, down = mat.width / columns, mat.height / rows
    turned = (columns, rows) != upright
    size = (down + 2 * _RIM, across + 2 * _RIM) if turned else (across + 2 * _RIM, down + 2 * _RIM)
    turn = f"translate({size[0]:.2f}) rotate(90) " * turned + f"translate({_RIM} {_RIM})"
    for row, column in product(range(rows), range(columns)):
        rings, names = [], []
        for east, south in ((-1, 0), (1, 0), (0, -1), (0, 1)):
            if 0 <= column + east < columns and 0 <= row + south < rows:
                x, y = across * (1 + east) / 2, down * (1 + south) / 2
                for along in (-0.3, 0.3):
                    cx, cy = x + along * across * abs(south), y + along * down * abs(east)
                    rings.append(f'<circle cx="{cx:.2f}" cy="{cy:.2f}" r="2" class="ring"/>')
                joins = words(0, 0, [f"joins {_sheet(column + east, row + south)}"], 3)
                place = f"translate({x + 3 * east:.1f} {y + 3 * south:.1f}) rotate({90 * east})"
                names.append(f'<g transform="{place}">{joins}</g>')
        frame = f'width="{across:.2f}" height="{down:.2f}"'
        shift = f'x="{-column * across:.2f}" y="{-row * down:.2f}"'
        which = f", sheet {_sheet(column, row)} of {columns} across and {rows} down"
        yield (
            f"<header>{escape(mat.title)}{which * (rows * columns > 1)}</header>"
            f'<svg style="width:{size[0]:.2f}mm;height:{size[1]:.2f}mm" '
            f'viewBox="0 0 {size[0]:.2f} {size[1]:.2f}"><g transform="{turn}">'
            f'<svg {frame}><use href="#{key}" {shift}/>{"".join(rings)}</svg>'
            f'<rect {frame} class="frame"/>{"".join(names)}</g></svg>'
        )


def _sheet(column: int, row: int) -> str:
    times, letter = divmod(column, len(ascii_uppercase))
    return f"{ascii_uppercase[letter] * (times + 1)}{row + 1}"


def _cut_outs(trays: Sequence[Tray], width: float, height: float) -> Iterator[str]:
    """Sheets of whole rows. Pieces share their edges, so that one cut serves two."""
    sheet, room = "", height
    for tray in trays:
        pieces = [html for each in tray.pieces for html in [_piece(each, tray)] * each.copies]
        in_a_row = int(width // tray.width)
        while pieces:
            rows = min(int((room - _HEADING) // tray.height), ceil(len(pieces) / in_a_row))
            if rows < 1:
                yield sheet
                sheet, room = "", height
                continue
            grid = f"grid:auto-flow {tray.height}mm / repeat({in_a_row},{tray.width}mm)"
            kind = "tokens" if tray.height < _TOKEN else "cards"
            sheet += f'<h2>{escape(tray.title)}</h2><div class="{kind}" style="{grid}">'
            sheet += "".join(pieces[: rows * in_a_row]) + "</div>"
            pieces, room = pieces[rows * in_a_row :], room - _HEADING - rows * tray.height
    yield from [sheet] * bool(sheet)


def _piece(piece: Piece, tray: Tray) -> str:
    ink = INK if brightness(piece.colour) > 100 else "white"
    paint = f"background:{piece.colour};color:{ink}"
    symbol = shape(((x, -y) for x, y in piece.symbol), 'fill="currentColor"')
    symbol = f'<svg viewBox="-10 -7 20 14">{symbol}</svg>' * bool(piece.symbol)
    lines = "".join(
        f"<p>{escape(line)}</p>"
        if isinstance(line, str)
        else f'<p class="pair"><span>{escape(line[0])}</span> <span>{escape(line[1])}</span></p>'
        for line in piece.lines
    )
    title = escape(piece.title)
    if tray.height < _TOKEN:
        size = min(1.3 * tray.width / max(len(piece.title), 1), tray.height * 0.42)
        title = f'<b style="font-size:{size:.1f}mm">{title}</b>'
        return f'<div style="{paint}">{symbol}{title}{lines}</div>'
    small = ";font-size:2.2mm" * (len(piece.title) > 40)
    return f'<div><b style="{paint}{small}">{title}</b><div>{symbol}{lines}</div></div>'
