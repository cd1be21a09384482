"""A few rows beneath a result's sentence. The first row has the headings."""

from collections.abc import Sequence
from html import escape

Rows = Sequence[Sequence[object]]


def table_text(rows: Rows) -> str:
    widths = [max(len(str(cell)) for cell in column) for column in zip(*rows, strict=True)]
    return "\n".join(
        "  ".join([str(name).ljust(widths[0]), *map(str.rjust, map(str, cells), widths[1:])])
        for name, *cells in rows
    )


def table_html(rows: Rows) -> str:
    def line(row: Sequence[object], tag: str) -> str:
        name, *cells = (escape(str(cell)) for cell in row)
        return f"<tr><th>{name}</th>{''.join(f'<{tag}>{cell}</{tag}>' for cell in cells)}</tr>"

    body = "".join(line(row, "td") for row in rows[1:])
    return f"<table><thead>{line(rows[0], 'th')}</thead><tbody>{body}</tbody></table>"


def without_maths(html: str) -> str:
    """A notebook would set the text between two dollar signs as mathematics."""
    return f'<div class="tex2jax_ignore mathjax_ignore">{html}</div>'
