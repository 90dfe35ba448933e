"""What a move does in ultimate: on its own small board, and by where it sends the other side."""

from typing import cast

from noughts.coach.facts import MISSED_WIN, WIN, Coach, Fact, Role, Wording
from noughts.games.ultimate.position import BOARD_NAMES, CELLS, GRID, PLACES, Ultimate
from noughts.games.ultimate.small import COMPLETING, LINES, MEMBERS
from noughts.position import Position
from noughts.rules import MARKS

WORDINGS = {
    "win": WIN._replace(does="wins {place}, and with it the game"),
    "missed win": MISSED_WIN._replace(played="{mover} could have won the whole game here."),
    "lets them win": Wording(
        Role.IGNORES, "lets {rival} win the game on {squares}", "This lets {rival} win at once."
    ),
    "wins a board": Wording(
        Role.MAKES,
        "wins {place}",
        played="{mover} wins a small board.",
        advised="Play here to win this small board.",
        allowed="Now {mover} can take a small board, and win later.",
        clue="Start by winning a small board.",
    ),
    "saves a board": Wording(
        Role.STOPS,
        "blocks {rival} in {place}",
        played="Good block!",
        advised="Play here to block {rival} in this small board.",
        clue="Look at what the other side threatens in a small board.",
    ),
    "builds": Wording(
        Role.MAKES,
        "makes two in a row in {place}",
        advised="Play here to make two in a row.",
        clue="Start by making two in a row in a small board.",
    ),
    "free move": Wording(
        Role.COSTS,
        "gives {rival} a free move",
        played="This lets {rival} play anywhere.",
        clue="You can afford to give a free move.",
    ),
    "sends to a win": Wording(
        Role.COSTS,
        "sends {rival} to {place}, which they can win",
        played="This sends {rival} to a board that {rival} can win.",
    ),
    "sends": Wording(
        Role.PREPARES,
        "sends {rival} to {place}, which they cannot win yet",
        clue="Look at where each move would send the other side.",
    ),
}


def facts_of(position: Position, move: str) -> tuple[Fact, ...]:
    """Return what a move overlooks, what it does where it is made, and where it sends."""
    before, after = cast(Ultimate, position), cast(Ultimate, position.play(move))
    side, (at, square) = MARKS.index(position.turn), PLACES[GRID.cells[move]]
    was, board = before.boards[at], after.boards[at]
    if after.winner:
        return (_fact("win", at, board.marks[side]),)
    facts = []
    if wins := _game_wins(before):
        facts.append(Fact("missed win", (), wins))
    elif (threats := _game_wins(after)) and _can_survive(before):
        facts.append(Fact("lets them win", (), threats))
    if board.winner == side:
        facts.append(_fact("wins a board", at, board.marks[side]))
    elif was.wins[1 - side] >> square & 1:
        facts.append(_fact("saves a board", at))
    elif board.wins[side] & ~was.wins[side]:
        facts.append(_fact("builds", at))
    if after.target is not None:
        can_win_it = bool(after.boards[square].wins[1 - side])
        facts.append(_fact("sends to a win" if can_win_it else "sends", square))
    elif len(after.playable) > 1:
        facts.append(Fact("free move"))
    return tuple(facts)


def _game_wins(position: Ultimate) -> tuple[str, ...]:
    """Return the moves that win the game at once."""
    side, decisive = MARKS.index(position.turn), COMPLETING[position.won_by(position.turn)]
    boards = [at for at in position.playable if decisive >> at & 1]
    cells = (
        CELLS[at][square] for at in boards for square in MEMBERS[position.boards[at].wins[side]]
    )
    return tuple(GRID.names[cell] for cell in cells)


def _can_survive(position: Ultimate) -> bool:
    """Tell whether some move leaves the other side no win at once."""
    return any(not _game_wins(position.play(move)) for move in position.moves)


def _fact(kind: str, board: int, marks: int = 0) -> Fact:
    """Make a fact about a board, with any line that these marks make on it."""
    lines = [MEMBERS[line] for line in LINES if marks & line == line]
    names = tuple(tuple(GRID.names[CELLS[board][at]] for at in line) for line in lines)
    return Fact(kind, names, place=f"the {BOARD_NAMES[board]} board")


COACH = Coach(facts_of, WORDINGS)
