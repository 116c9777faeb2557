"""Drawing a game as text, as pixels and as SVG."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

_TETROMINO_COLOURS = "2cc8e0 4671e8 f0902c f0d030 56c846 b050dc e8464c".split()
_EMPTY, _GARBAGE, _BACKGROUND = "1c1f26", "84888f", "101216"
_CELL_PIXELS = 16


@dataclass(frozen=True, eq=False)
class Picture:
    """A game at one moment, with the piece in play and four rows above the top."""

    cells: NDArray[np.uint8]
    """Like `Game.board`, but including the piece in play."""
    height: int
    """The height of the board, not counting the rows above the top."""
    held: str
    previews: str
    lines: int
    score: int
    kinds: str = "IJLOSTZ"
    """The letters of the pieces, as in `Rules.kinds`."""
    colours: tuple[tuple[int, int, int] | None, ...] = (None,) * 7
    """The colour that the rules give each kind, if any."""

    def to_text(self) -> str:
        """The board with a letter for each cell, followed by hold, previews, lines and score."""
        letters = f".{self.kinds}X"
        rows = ["".join(letters[cell] for cell in row) for row in self.cells]
        above = [row.replace(".", " ").rstrip() for row in rows[: -self.height]]
        return "\n".join([*above, *rows[-self.height :], *self._captions()])

    def to_rgb(self) -> NDArray[np.uint8]:
        """The board alone, at 16 pixels a cell, in the shape (rows, columns, 3)."""
        rgb = np.array([list(bytes.fromhex(colour)) for colour in self._palette()], np.uint8)
        colours = rgb[self._colour_numbers()]
        pixels = colours.repeat(_CELL_PIXELS, axis=0).repeat(_CELL_PIXELS, axis=1)
        pixels[::_CELL_PIXELS] = pixels[:, ::_CELL_PIXELS] = rgb[-1]
        return pixels

    def to_svg(self) -> str:
        """The board and its captions, as a notebook shows them."""
        (rows, columns), palette = self.cells.shape, self._palette()
        width, height = max(columns, *(len(text) * 0.4 for text in self._captions())), rows + 2.4
        cells = [
            f'<rect x="{x}" y="{y}" width="0.94" height="0.94" fill="#{palette[colour]}"/>'
            for (y, x), colour in np.ndenumerate(self._colour_numbers())
        ]
        captions = [
            f'<text x="0.2" y="{rows + line}" font-size="0.6" fill="white">{text}</text>'
            for line, text in enumerate(self._captions(), start=1)
        ]
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" '
            f'width="{width * _CELL_PIXELS:.0f}" font-family="monospace">'
            f'<rect width="100%" height="100%" fill="#{_BACKGROUND}"/>'
            f"{''.join(cells + captions)}</svg>"
        )

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def _captions(self) -> list[str]:
        return [
            f"hold {self.held or '-'}, next {self.previews or '-'}",
            f"lines {self.lines}, score {self.score}",
        ]

    def _palette(self) -> list[str]:
        """A colour for each value of `cells`, and then one for the rows above the top."""
        pieces = [
            bytes(own).hex() if own else _TETROMINO_COLOURS["IJLOSTZ".index(kind)]
            for kind, own in zip(self.kinds, self.colours, strict=True)
        ]
        return [_EMPTY, *pieces, _GARBAGE, _BACKGROUND]

    def _colour_numbers(self) -> NDArray[np.uint8]:
        numbers = self.cells.copy()
        above = numbers[: -self.height]
        above[above == 0] = len(self._palette()) - 1
        return numbers
