"""What a player's wrong moves have in common. Facts hold of all its answers; causes are guesses."""

from collections import Counter
from collections.abc import Iterator, Sequence

from noughts.engine.api import analyse
from noughts.marker.evidence import Shares
from noughts.marker.figures import Mistake
from noughts.marker.functions.known_bugs import Clue, matching_bugs
from noughts.marker.positions import LINES
from noughts.rules import MARKS, Mark

FAR = 5  # moves: only a limit on its depth lets a player see so far, and no further
MOST_LINES, MOSTLY, ENOUGH = 3, 0.8, 20  # for so few lines to have so much of so many misses
REPLACES_THE_BEST = Clue(
    "Each wrong move comes after a right one, in reading order.",
    "an alpha-beta cut returns only a bound, and >= or <= lets that replace the best move",
)
STOPS_TOO_SOON = Clue(
    "Each wrong move comes before every right one, in reading order.",
    "a loop stops too soon, as after a wrong alpha-beta cut",
)


def clues(answers: Shares, blunders: Sequence[Mistake]) -> tuple[Clue, ...]:
    """Return what is true of a player that has answered everything, the most telling first."""
    foresight = min(blunder.foresight for blunder in blunders)
    comes_later = set(map(_follows_a_right_move, blunders))
    return (
        *_one_end(answers),
        *_worst_moves(answers, blunders),
        *matching_bugs({board.position: cells for board, cells in answers.items()}),
        *_same_lines(blunders),
        *(_short_sight(foresight) if foresight >= FAR else ()),
        *_one_side(blunders),
        *_one_winner(blunders),
        *([REPLACES_THE_BEST] if comes_later == {True} else []),
        *(_short_sight(foresight) if foresight < FAR else ()),
        *_at_one_move(answers, blunders),
        *([STOPS_TOO_SOON] if comes_later == {False} else []),
    )


def _one_end(answers: Shares) -> Iterator[Clue]:
    """See whether it ignores the values altogether."""
    if all({*cells} == {board.position.moves[0]} for board, cells in answers.items()):
        yield Clue(
            "It always plays the first free square.",
            "a return or a break ends the loop at once, or every move gets the same value",
        )
    if all({*cells} == {board.position.moves[-1]} for board, cells in answers.items()):
        yield Clue(
            "It always plays the last free square.",
            "the best value is not updated with the best move, or the loop's variable is returned",
        )


def _worst_moves(answers: Shares, blunders: Sequence[Mistake]) -> Iterator[Clue]:
    """See whether, as one side or both, it goes wrong whenever it can."""
    wrong = {blunder.position for blunder in blunders}
    risky = [board.position for board in answers if len(board.right) < len(board.after)]
    sides = [
        mark
        for mark in MARKS
        if all(position in wrong for position in risky if position.turn == mark)
    ]
    if sides:
        who = f"As {sides[0].upper()}, it" if len(sides) == 1 else "It"
        where = f"for {sides[0].upper()}" if len(sides) == 1 else "for both sides"
        yield Clue(f"{who} goes wrong whenever it can.", f"min and max are swapped {where}")


def _same_lines(blunders: Sequence[Mistake]) -> Iterator[Clue]:
    """See whether the wins and blocks that it misses are mostly on the same few lines."""
    missed = [_lines_missed(blunder) for blunder in blunders if blunder.foresight <= 2]
    counts = Counter(lines[0] for lines in missed if len(lines) == 1)
    usual = [name for name in LINES.values() if 3 * counts[name] > max(counts.values(), default=0)]
    on_those = sum(not set(usual).isdisjoint(lines) for lines in missed)
    if len(usual) <= MOST_LINES and on_those >= max(ENOUGH, MOSTLY * len(missed)):
        yield Clue(
            f"Of the {len(missed):,} wins and blocks that it misses, {on_those:,} are on the"
            f" {' or the '.join(usual)}.",
            "its test for three in a row leaves that out",
        )


def _lines_missed(blunder: Mistake) -> list[str]:
    """Name the lines on which it could have won at once, or on which it then loses at once."""
    boards = [blunder.position, blunder.position.play(blunder.played.cell)]
    lines = (board.play(move).winning_lines for board in boards for move in board.moves)
    return sorted({LINES[line] for found in lines for line in found})


def _short_sight(foresight: int) -> Iterator[Clue]:
    """Say how near the end it is always right."""
    if foresight > 2:
        yield Clue(
            f"It is never wrong within {foresight - 1} moves of the end, counting both sides'.",
            "the search stops at a fixed depth, or its best values start at 0 and not at infinity",
        )


def _one_side(blunders: Sequence[Mistake]) -> Iterator[Clue]:
    side, *others = {blunder.position.turn.upper() for blunder in blunders}
    if not others:
        yield Clue(
            f"It goes wrong only as {side}.",
            f"min and max are swapped in the branch for {side}, or it always plays for one side",
        )


def _one_winner(blunders: Sequence[Mistake]) -> Iterator[Clue]:
    """See whether it is always the same side's win that it does not see."""

    def overlooks(blunder: Mistake, mark: Mark) -> bool:
        is_its_own = blunder.position.turn == mark
        return blunder.best.value == "win" if is_its_own else blunder.played.value == "loss"

    for mark in MARKS:
        if all(overlooks(blunder, mark) for blunder in blunders):
            yield Clue(
                f"Each wrong move overlooks a win for {mark.upper()}.",
                f"{mark.other.upper()}'s best value starts at 0 and not at infinity, or a win for"
                f" {mark.upper()} scores 0",
            )


def _follows_a_right_move(blunder: Mistake) -> bool:
    """Tell whether a right move comes before the one that it played, in reading order."""
    position, played, best = blunder
    earlier = position.moves[: position.moves.index(played.cell)]
    return any(
        move.cell in earlier and move.value == best.value for move in analyse(position).moves
    )


def _at_one_move(answers: Shares, blunders: Sequence[Mistake]) -> Iterator[Clue]:
    """Count the wins in one, and the blocks, that it misses."""
    wins = sum(blunder.best.plies == 1 for blunder in blunders)
    if wins:
        yield Clue(
            f"It misses wins in one: {wins:,} of its wrong moves do.",
            "a worse move is overrated: min and max are swapped in the recursion, an alpha-beta"
            " cut is the wrong way round, or a finished game gets the wrong score",
        )
    blocks = {board: board.block for board in answers if board.block}
    missed = sum({*answers[position]} != {block} for position, block in blocks.items())
    if missed:
        never = not any(block in answers[position] for position, block in blocks.items())
        yield Clue(
            "It never blocks." if never else f"It misses {missed:,} of {len(blocks):,} blocks.",
            "it does not look at the other side's best reply",
        )
