"""What was found by playing a console program, in words. Each claim says what to type to see it."""

from noughts.common.text import clipped, counted
from noughts.marker.dialogue.games import Event, Results, Transcript
from noughts.marker.dialogue.openings import Opening, OpeningSearch
from noughts.marker.dialogue.program import Program, Run
from noughts.marker.findings import Remedy, Report, Verdict, broken, not_tested

SCREEN_LINES = 16  # of the end of a transcript
FAULTS = {
    Event.COMPUTER_OVERWRITES: "The computer overwrites one of your marks.",
    Event.TURN_MISSED: "The computer makes no move, and you are asked again.",
    Event.TWO_MOVES: "The computer moves twice.",
    Event.ENDS_TOO_SOON: "The game ends too soon, while it can still be won.",
    Event.PLAYS_ON: "Play goes on after three in a row.",
    Event.ASKS_WHEN_FULL: "It asks for a move when the board is full.",
    Event.PERSON_OVERWRITES: "It lets you overwrite the computer's mark.",
}


def faults(program: Program, results: Results) -> tuple[str, ...]:
    """Give each kind of fault once, the gravest first."""
    found = [(event, results.events[event]) for event in Event if event in results.events]
    return tuple(
        f"{transcript.fault or FAULTS[event]} To see it, type {_typing(program, transcript.run)}."
        for event, transcript in found
        if event in (Event.CRASH, *FAULTS)
    )


def outcome(program: Program, results: Results, verdict: Verdict) -> tuple[str, str]:
    """Return the line for a row, and the account for a report."""
    point, parts = "", []
    if beaten := results.events.get(Event.BEATEN):
        point = f"To beat it, type {_typing(program, beaten.run)}."
        parts = [f"{point} You play {_side(beaten.side.kind)}.", _screen(program, beaten.run)]
    elif verdict == "unbeatable":
        parts = [point := _covered(program, results)]
    if results.events and program.uses_chance:
        parts.append("To use a seed, put import random; random.seed(N) at the top of the program.")
    if lost := results.events.get(Event.NOT_FOLLOWED):
        parts.append(f"Not every game was tried: {_lost_track(program, lost)}")
    return point, "\n\n".join(parts)


def no_game(program: Program, search: OpeningSearch, start: Run) -> Report:
    """Say how near the search came to a game against the computer."""
    if run := search.made:
        if fault := program.step(run).fault:
            return broken(f"{fault} To see it, type {_typing(program, run)}.", "dialogue")
        why = f"no computer player was found. Only your mark appeared after {_typed(run)}."
        return not_tested(why, _screen(program, run), Remedy.GIVE_ANSWERS)
    if not search.furthest and not program.step(start).asks:
        why = "it has no function that gives a move, and it asked for nothing when it was run."
        return not_tested(why, _screen(program, start), Remedy.ADD_CHOOSE)
    step = program.step(run := search.furthest or start)
    where = clipped(step.site[0], 150) if step.site else "its start"
    why = f"no answer that was tried put a mark on a printed board. It called input() at {where}."
    if program.last_hang:
        why += f" After {_typed(program.last_hang)}: {program.step(program.last_hang).fault}"
    elif crash := program.step(run.then("1")).fault:
        why += f" After {_typed(run.then('1'))}: {crash}"
    return not_tested(why, _screen(program, run), Remedy.GIVE_ANSWERS)


def not_followed(program: Program, lost: Transcript) -> Report:
    """Say where the boards stopped making sense."""
    return not_tested(_lost_track(program, lost), _screen(program, lost.run), Remedy.ADD_CHOOSE)


def _lost_track(program: Program, lost: Transcript) -> str:
    """Name the game that could not be followed."""
    return f"Noughts could not follow its boards after {_typing(program, lost.run)}."


def _covered(program: Program, results: Results) -> str:
    """Say what `unbeatable` rests on."""
    by_side: dict[tuple[str, bool], list[Opening]] = {}
    for opening in results.openings:
        by_side.setdefault(opening.side.kind, []).append(opening)
    sides = []
    for side, (first, *others) in by_side.items():
        answers = f", after answering {_typed(first.run)}" if first.run.answers else ""
        seeds = f", with {counted(1 + len(others), 'seed')}" if program.uses_chance else ""
        sides.append(f"{_side(side)}{answers}{seeds}")
    chance = "" if program.uses_chance else " It used no chance."
    covered = f"They are all that you can play {'; and '.join(sides)}."
    return f"None of {results.games:,} games beats it. {covered}{chance}"


def _side(kind: tuple[str, bool]) -> str:
    mark, starts = kind
    return f"as {clipped(mark, 10)}, going {'first' if starts else 'second'}"


def _typing(program: Program, run: Run) -> str:
    """Write the answers, and the seed if it matters."""
    return _typed(run) + (f" (seed {run.seed})" if program.uses_chance else "")


def _typed(run: Run) -> str:
    """Write the answers. One with a space or a comma in it is quoted."""
    plain = (
        answer if answer.isalnum() else f"'{answer}'" if answer else "Enter"
        for answer in run.answers
    )
    return clipped(", ".join(plain), 500)


def _screen(program: Program, run: Run) -> str:
    """Show the end of a run as a terminal would, with the answers in it."""
    answers = [*(f"{answer}\n" for answer in run.answers), ""]
    shown = "".join(
        program.step(earlier).printed + then
        for earlier, then in zip(run.steps, answers, strict=True)
    )
    lines = [line.expandtabs().rstrip() for line in shown.splitlines() if line.strip()]
    quoted = [f"  > {clipped(line, 200)}" for line in lines[-SCREEN_LINES:]]
    return "\n".join(["Its screen ends like this:", *quoted]) if quoted else ""
