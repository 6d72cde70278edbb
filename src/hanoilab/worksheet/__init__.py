"""Exercises on paper: numbered A4 sheets, and their key."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import jinja2
from markupsafe import Markup

from hanoilab.arguments import expect
from hanoilab.drawing import board_svg
from hanoilab.errors import HanoiError
from hanoilab.messages import Translator
from hanoilab.worksheet.exercises import Copy, numbered_copies

MOST_COPIES = 500


class Worksheet(NamedTuple):
    copies: list[Copy]
    seed: int
    language: str

    def sheets(self) -> str:
        """Return an HTML file that prints as one page for each copy."""
        return self._page("sheets.html")

    def key(self) -> str:
        return self._page("key.html")

    def _page(self, template: str) -> str:
        loader = jinja2.FileSystemLoader(Path(__file__).parent)
        environment = jinja2.Environment(
            loader=loader, autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True
        )
        board = cache(lambda position: Markup(board_svg(position, self.language)))
        environment.globals |= {"translate": Translator(self.language), "board": board}
        return environment.get_template(template).render(copies=self.copies, seed=self.seed)


def worksheet(copies: int = 1, seed: int = 0, language: str = "en") -> Worksheet:
    """Set the exercises. A copy depends only on its number and the seed."""
    expect(int, copies=copies, seed=seed)
    expect(str, language=language)
    if not 1 <= copies <= MOST_COPIES:
        raise HanoiError(
            "A worksheet has from 1 to {limit} copies, not {count}.",
            limit=MOST_COPIES,
            count=copies,
        )
    return Worksheet(numbered_copies(copies, seed), seed, language)
