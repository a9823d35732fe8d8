"""What a notebook shows."""

from __future__ import annotations

import time
from collections.abc import Iterable
from html import escape
from typing import Any

from ._engines import Options, lend
from ._errors import Error, LimitError
from ._native import Position

SECONDS_FOR_PICTURE = 2.0


def picture(
    subject: Position | str, options: Options, *, winning: bool, misere: bool
) -> str | None:
    """The SVG of a position, unless it is too large to draw or takes too long."""
    deadline = time.monotonic() + SECONDS_FOR_PICTURE

    def keep_time(_: object) -> None:
        if time.monotonic() > deadline:
            raise LimitError("the picture takes too long")

    with lend(options | {"progress": keep_time}, subject, brief=True) as engine:
        try:
            return engine.picture(subject, winning, misere).write("svg")
        except Error:
            return None


def block(pieces: Iterable[str | None]) -> str:
    """Pieces of HTML, in which a notebook is not to look for formulas."""
    inside = "\n".join(filter(None, pieces))
    return f'<div class="tex2jax_ignore mathjax_ignore" style="max-width:50em">\n{inside}\n</div>'


def figure(svg: str | None) -> str | None:
    return svg and f'<div style="overflow-x:auto">{svg}</div>'


def headline(text: str) -> str:
    return f"<p><b>{escape(text)}</b></p>"


def preformatted(text: str) -> str:
    return f"<pre>{escape(text)}</pre>"


def step(fields: dict[str, Any]) -> str:
    """One step of an explanation."""
    html = f"<p>{escape(fields['text'])}</p>"
    if fields["items"]:
        html += "<ul>" + "".join(f"<li>{escape(item)}</li>" for item in fields["items"]) + "</ul>"
    if grid := fields["table"]:
        rows = [_row(grid["header"], "th"), *(_row(row, "td") for row in grid["rows"])]
        if grid["total"]:
            rows.append(_row(grid["total"], "td", ' style="border-top:1px solid"'))
        html += f'<table style="margin-left:0">{"".join(rows)}</table>'
    return html


def _row(cells: list[dict[str, Any]], tag: str, attributes: str = "") -> str:
    def cell(text: str, highlight: bool, **_: object) -> str:
        shown = f"<mark><b>{escape(text)}</b></mark>" if highlight else escape(text)
        return f"<{tag}>{shown}</{tag}>"

    return f"<tr{attributes}>{''.join(cell(**fields) for fields in cells)}</tr>"
