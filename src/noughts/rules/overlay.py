"""What a game shows on its board beside the marks. Every screen can draw all of it."""

from collections.abc import Callable
from typing import NamedTuple

from noughts.rules import Mark


class Block(NamedTuple):
    """A square part of the board, with its cells in reading order. Moves go in an `active` one."""

    cells: tuple[str, ...]
    owner: Mark | None
    closed: bool
    active: bool


class Overlay(NamedTuple):
    """`sends` pairs each legal move with the blocks that it would make active.

    `fading` are the marks that go next, in that order. `caption` is anything else worth saying.
    """

    blocks: tuple[Block, ...] = ()
    sends: tuple[tuple[str, tuple[int, ...]], ...] = ()
    fading: tuple[str, ...] = ()
    caption: str = ""

    def on_cells(self) -> dict[str, str]:
        """Say what it shows on each cell, for somebody who cannot see it."""
        remarks = dict.fromkeys(self.fading, "goes next")
        for block in self.blocks:
            idle = f"board won by {block.owner.upper()}" if block.owner else "not in play"
            remarks |= {} if block.active else dict.fromkeys(block.cells, idle)
        for move, blocks in self.sends:
            if len(blocks) == 1:
                cells = self.blocks[blocks[0]].cells
                remarks[move] = f"sends to {cells[0]}-{cells[-1]}"
            elif blocks:
                remarks[move] = "gives a free move"
        return remarks

    def in_words(self, label: Callable[[str], str]) -> str:
        """Say all that a player must know before moving, naming each cell by its `label`."""
        going = " and then ".join(map(label, self.fading))
        return f"Next to go: {going}. {self.caption}".strip() if going else self.caption
