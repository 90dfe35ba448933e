"""A report, as one value. The terminal, a file and the page each only show it."""

from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from noughts.marker.evidence import Run
from noughts.marker.figures import Mistake
from noughts.marker.steps import Milestone, Steps, no_steps
from noughts.marker.verdict import PASSES, Verdict
from noughts.rules import Mark

TestedAs = Literal["function", "dialogue", ""]
CAPTIONS = {
    Milestone.RUNS: "It runs",
    Milestone.SEES_WINS: "It sees who has won",
    Milestone.SEES_TIES: "It sees a tie",
    Milestone.REFUSES_TAKEN: "It refuses a taken square",
    Milestone.SURVIVES_TYPOS: "It survives a typing slip",
    Milestone.TAKES_WINS: "It takes a win",
    Milestone.BLOCKS: "It blocks",
    Milestone.OPENS_SAFELY: "Its first move is safe",
    Milestone.NEVER_LOSES: "It never loses",
}
SIGNS = {True: "\N{CHECK MARK} yes", False: "\N{BALLOT X} no ", None: "- ?  "}


class LosingGame(NamedTuple):
    """A game from the empty board, X starting, that the player loses as `bot`."""

    bot: Mark
    moves: tuple[str, ...]


class Heading(NamedTuple):
    text: str
    kind: Literal["heading"] = "heading"


class Paragraph(NamedTuple):
    text: str
    kind: Literal["paragraph"] = "paragraph"


class Verbatim(NamedTuple):
    """Code, or a program's own screen. One that `is_long` may be folded away."""

    lines: tuple[str, ...]
    is_long: bool = False
    kind: Literal["verbatim"] = "verbatim"


class Picture(NamedTuple):
    """A board in the program's own marks. Some squares are `stressed`, and some were `needed`."""

    squares: tuple[str, ...]
    stressed: tuple[int, ...] = ()
    needed: tuple[int, ...] = ()
    kind: Literal["picture"] = "picture"

    @property
    def cells(self) -> list[str]:
        return [
            f"[{mark}]" if at in self.stressed else f" {'*' if at in self.needed else mark or ' '} "
            for at, mark in enumerate(self.squares)
        ]

    @property
    def lines(self) -> list[str]:
        rows = ["|".join(self.cells[start : start + 3]).rstrip() for start in (0, 3, 6)]
        return [rows[0], "---+---+---", rows[1], "---+---+---", rows[2]]


Passage = Heading | Paragraph | Verbatim | Picture


@dataclass(frozen=True)
class Report:
    """What was found. The `passages` follow the steps, and the `note` sums them up for a row."""

    verdict: Verdict
    positions: int = 0  # that were answered
    blunders: tuple[Mistake, ...] = ()  # the fullest boards first
    slow_wins: tuple[Mistake, ...] = ()
    losing_game: LosingGame | None = None
    faults: tuple[str, ...] = ()
    steps: Steps = field(default_factory=no_steps)
    missing: tuple[str, ...] = ()  # the course's functions that a file in its layout lacks
    tested_as: TestedAs = ""
    wins_taken: int | None = None
    blocks_made: int | None = None
    note: str = ""
    passages: tuple[Passage, ...] = ()
    shown_steps: tuple[Milestone, ...] = ()  # those that apply
    starter: Mark = Mark.X  # of the losing game, in the program's own marks
    transcript: Run | None = None  # of what it should do next
    wants_answers: bool = False  # to its opening questions

    @property
    def passed(self) -> bool:
        return self.verdict in PASSES and not self.faults

    @property
    def heading(self) -> str:
        is_faulty = self.faults and self.verdict in PASSES
        return f"{self.verdict}, with faults" if is_faulty else self.verdict

    def text(self, *, is_short: bool = False) -> str:
        """Write it all out. Boards and code are indented, and must not be wrapped."""
        ticks = [f"  {SIGNS[self.steps[step]]}  {CAPTIONS[step]}" for step in self.shown_steps]
        parts = [self.heading, "\n".join(ticks)]
        for passage in self.passages:
            if isinstance(passage, Heading | Paragraph):
                parts.append(passage.text)
            elif is_short and isinstance(passage, Verbatim) and passage.is_long:
                parts.append(
                    f"For its {len(passage.lines):,} lines, add > report.txt to the command."
                )
            else:
                parts.append("\n".join(f"  {line}" for line in passage.lines))
        return "\n\n".join(filter(None, parts))

    def __repr__(self) -> str:
        counts = f"blunders: {len(self.blunders)}, slow wins: {len(self.slow_wins)}"
        return f"<Report: {self.verdict}, {counts}, faults: {list(self.faults)}>"

    def __str__(self) -> str:
        return self.text()


def broken(fault: str, *more: Passage, tested_as: TestedAs = "", has_run: bool = True) -> Report:
    """Report on a program that played no game. One that `has_run` has failed the first step."""
    return Report(
        "broken",
        faults=(fault,),
        steps=no_steps() | {Milestone.RUNS: False if has_run else None},
        tested_as=tested_as,
        note=fault,
        passages=(*[Heading("Next: make it run.")] * has_run, Paragraph(fault), *more),
        shown_steps=(Milestone.RUNS,) * has_run,
    )


def untested(why: str, *more: Passage) -> Report:
    """Report on a program that may be right, but that Noughts has no way to play."""
    return Report("untested", note=why, passages=(Paragraph(why), *more))


def with_remarks(report: Report, remarks: list[str]) -> Report:
    """Add what the reader must know, though it is no fault."""
    note = " ".join(filter(None, [report.note, *remarks]))
    return replace(report, note=note, passages=(*report.passages, *map(Paragraph, remarks)))
