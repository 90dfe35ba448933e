"""What a move does in ultimate: on its own small board, and by where it sends the other side."""

from typing import cast

from noughts.coach.facts import Coach, Fact, Kind, Role, Shared, Wording
from noughts.games.ultimate.position import BOARD_NAMES, CELLS, GRID, PLACES, Ultimate
from noughts.games.ultimate.small import COMPLETING, LINES, MEMBERS
from noughts.position import Position
from noughts.rules import MARKS


class UltimateFact(Kind):
    LETS_THEM_WIN = Wording(
        Role.IGNORES, "lets {rival} win the game on {squares}", "This lets {rival} win at once."
    )
    WINS_A_BOARD = Wording(
        Role.MAKES,
        "wins {place}",
        played="{mover} wins a small board.",
        advised="Play here to win this small board.",
        allowed="Now {mover} can take a small board, and win later.",
        clue="Start by winning a small board.",
    )
    SAVES_A_BOARD = Wording(
        Role.STOPS,
        "blocks {rival} in {place}",
        played="Good block!",
        advised="Play here to block {rival} in this small board.",
        clue="Look at what the other side threatens in a small board.",
    )
    BUILDS = Wording(
        Role.MAKES,
        "makes two in a row in {place}",
        advised="Play here to make two in a row.",
        clue="Start by making two in a row in a small board.",
    )
    FREE_MOVE = Wording(
        Role.COSTS,
        "gives {rival} a free move",
        played="This lets {rival} play anywhere.",
        clue="You can afford to give a free move.",
    )
    SENDS_TO_A_WIN = Wording(
        Role.COSTS,
        "sends {rival} to {place}, which they can win",
        played="This sends {rival} to a board that {rival} can win.",
    )
    SENDS = Wording(
        Role.PREPARES,
        "sends {rival} to {place}, which they cannot win yet",
        clue="Look at where each move would send the other side.",
    )


def facts_of(position: Position, move: str) -> tuple[Fact, ...]:
    """Return what a move overlooks, what it does where it is made, and where it sends."""
    before, after = cast(Ultimate, position), cast(Ultimate, position.play(move))
    side, (at, square) = MARKS.index(position.turn), PLACES[GRID.cells[move]]
    was, board = before.boards[at], after.boards[at]
    if after.winner:
        return (_fact(Shared.WIN, at, board.marks[side]),)
    facts = []
    if wins := _game_wins(before):
        facts.append(Fact(Shared.MISSED_WIN, (), wins))
    elif (threats := _game_wins(after)) and _can_survive(before):
        facts.append(Fact(UltimateFact.LETS_THEM_WIN, (), threats))
    if board.winner == side:
        facts.append(_fact(UltimateFact.WINS_A_BOARD, at, board.marks[side]))
    elif was.wins[1 - side] >> square & 1:
        facts.append(_fact(UltimateFact.SAVES_A_BOARD, at))
    elif board.wins[side] & ~was.wins[side]:
        facts.append(_fact(UltimateFact.BUILDS, at))
    if after.target is not None:
        can_win_it = bool(after.boards[square].wins[1 - side])
        facts.append(
            _fact(UltimateFact.SENDS_TO_A_WIN if can_win_it else UltimateFact.SENDS, square)
        )
    elif len(after.playable) > 1:
        facts.append(Fact(UltimateFact.FREE_MOVE))
    return tuple(facts)


def _game_wins(position: Ultimate) -> tuple[str, ...]:
    side, decisive = MARKS.index(position.turn), COMPLETING[position.won_by(position.turn)]
    boards = [at for at in position.playable if decisive >> at & 1]
    cells = (
        CELLS[at][square] for at in boards for square in MEMBERS[position.boards[at].wins[side]]
    )
    return tuple(GRID.names[cell] for cell in cells)


def _can_survive(position: Ultimate) -> bool:
    """Tell whether some move leaves the other side no win at once."""
    return any(not _game_wins(position.play(move)) for move in position.moves)


def _fact(kind: Kind, board: int, marks: int = 0) -> Fact:
    """Make a fact about a board, with any line that these marks make on it."""
    lines = [MEMBERS[line] for line in LINES if marks & line == line]
    names = tuple(tuple(GRID.names[CELLS[board][at]] for at in line) for line in lines)
    return Fact(kind, names, place=f"the {BOARD_NAMES[board]} board")


REWORDED: dict[Kind, Wording] = {
    Shared.WIN: Shared.WIN.value._replace(does="wins {place}, and with it the game"),
    Shared.MISSED_WIN: Shared.MISSED_WIN.value._replace(
        played="{mover} could have won the whole game here."
    ),
}
COACH = Coach(facts_of, REWORDED)
