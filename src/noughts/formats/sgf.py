"""SGF records, FF[4]. Black is X, and the first variation is the game."""

import re
from collections.abc import Sequence
from contextlib import suppress
from warnings import catch_warnings

from noughts.errors import AnswerError
from noughts.formats import study
from noughts.formats.study import FIVE, MOST_BRANCHES, OTHER_RULES, Study, other_rule, replayed
from noughts.grid import COLUMNS
from noughts.position import Position, grid_of
from noughts.record import Record, Seats
from noughts.rules import Mark, Rules
from noughts.text import MAX_NAME, printable, quoted

with catch_warnings(action="ignore"):  # of an escape in a docstring, if it was not yet compiled
    from sgfmill import sgf_grammar
    from sgfmill.sgf_grammar import Coarse_game_tree

Node = dict[str, list[bytes]]

COLOURS = {Mark.X: "B", Mark.O: "W"}
GOMOKU, ALSO_WRITTEN = "4", ("1", "5", "")
MOST_NODES = 25_000  # more than the longest game with all its branches has
NOT_MARKED = "This SGF record is not marked as five in a row, GM[4], but is read as that."


def read_sgf(data: bytes) -> Study:
    """Read a game and its branches."""
    if data.count(b";") > MOST_NODES:
        raise AnswerError(f"An SGF record has at most {MOST_NODES:,} nodes.")
    try:
        tree = sgf_grammar.parse_sgf_game(data)
    except ValueError as error:
        raise AnswerError(f"The SGF record is damaged: {printable(str(error))}.") from None
    root = tree.sequence[0]
    kind = _text(root, "GM")
    if kind not in (GOMOKU, *ALSO_WRITTEN):
        raise AnswerError(f"This SGF record is of another game: GM is {quoted(kind)}, not 4.")
    seats = Seats(_name(root, "PB") or "X", opponent_name=_name(root, "PW") or "O")
    game, *branches = _lines(tree, Record.begin(_start(tree), seats))
    if resigned := re.fullmatch(r"([BW])\+R\w*", _text(root, "RE").upper()):
        loser = Mark.O if resigned[1] == "B" else Mark.X
        game = game._replace(resigned=loser if game.to_move else None)
    return Study((game, *branches), "" if kind == GOMOKU else NOT_MARKED)


def write_sgf(lines: Sequence[Record]) -> str:
    """Write a game and its branches."""
    game, start = lines[0], lines[0].start
    width, height, line = start.rules
    texts = {
        "FF": "4",
        "GM": GOMOKU,
        "CA": "UTF-8",
        "RU": "Freestyle" if line == FIVE else f"{line} in a row",
        "PB": game.seats.name_of(Mark.X),
        "PW": game.seats.name_of(Mark.O),
        "PL": COLOURS[start.turn],
    }
    if game.to_move is None:
        how = "R" if game.resigned else ""
        texts["RE"] = f"{COLOURS[game.loser.other]}+{how}" if game.loser else "0"
    root: Node = {name: [sgf_grammar.escape_text(text.encode())] for name, text in texts.items()}
    root["SZ"] = [f"{width}:{height}".encode() if width != height else str(width).encode()]
    for mark, colour in COLOURS.items():
        if cells := [cell for cell in grid_of(start).names if start[cell] == mark]:
            root[f"A{colour}"] = list(map(_point, cells))
    tree = _tree(lines, 0)
    tree.sequence.insert(0, root)
    return str(sgf_grammar.serialise_game_tree(tree, wrap=None).decode())


def _tree(lines: Sequence[Record], shared: int) -> Coarse_game_tree:
    """Write lines that have so many moves in common, up to and beyond where they part."""
    tree = Coarse_game_tree()
    while going_on := [line for line in lines if len(line.moves) > shared]:
        moves = list(dict.fromkeys(line.moves[shared] for line in going_on))
        if len(moves) > 1:
            groups = ([line for line in going_on if line.moves[shared] == at] for at in moves)
            tree.children = [_tree(group, shared) for group in groups]
            break
        tree.sequence.append({COLOURS[going_on[0].positions[shared].turn]: [_point(moves[0])]})
        shared += 1
    return tree


def _lines(tree: Coarse_game_tree, start: Record) -> list[Record]:
    """Play out each variation, the first one first."""
    lines, waiting = [], [(tree, start)]
    while waiting:
        branch, record = waiting.pop()
        for node in branch.sequence:
            if node is not tree.sequence[0] and node.keys() & {"AB", "AW", "AE"}:
                raise AnswerError("Marks can be set up only at the start of an SGF record.")
            record = _after(node, record)
        waiting += [(child, record) for child in reversed(branch.children)]
        lines += [] if branch.children else [record]
        if len(lines) + len(waiting) > MOST_BRANCHES + 1:
            raise AnswerError(study.TOO_MANY_BRANCHES)
    return lines


def _after(node: Node, record: Record) -> Record:
    """Make a node's move, if it has one."""
    for mark, colour in COLOURS.items():
        if colour in node:
            number = len(record.moves) + 1
            if record.to_move == mark.other:
                raise AnswerError(f"Move {number}: it is {mark.other.upper()}'s turn.")
            record = replayed(record, [_cell(node[colour][0], f"Move {number}")])
    return record


def _start(tree: Coarse_game_tree) -> Position:
    """Read the board, the rule, any marks that were set up, and who moves first."""
    root = tree.sequence[0]
    rule, size = _text(root, "RU").lower(), _text(root, "SZ") or "15"
    for name in OTHER_RULES:
        if name in rule.replace("rif", "renju").replace("exact", "standard"):
            raise other_rule(name)
    if not (sides := re.fullmatch(r"(\d{1,9})(?::(\d{1,9}))?", size)):
        raise AnswerError(f"The SGF record's size, {quoted(size)}, is not a number.")
    width, height = int(sides[1]), int(sides[2] or sides[1])
    line = re.fullmatch(r"(\d\d?) in a row", rule)
    rules = Rules(width, height, int(line[1]) if line else min(FIVE, max(width, height)))
    grid, rows = grid_of(Position(rules)), Position(rules).to_rows()
    for mark, colour in COLOURS.items():
        for point in root.get(f"A{colour}", []):
            row, column = grid.places[grid.read(_cell(point, "A mark that is set up"))]
            rows[row][column] = mark
    named = [name for node in sgf_grammar.main_sequence_iter(tree) for name in node]
    first = next((name for name in named if name in ("B", "W")), _text(root, "PL").upper())
    turn = {"B": Mark.X, "W": Mark.O}.get(first)
    return Position.from_rows(rows, turn=turn, line=rules.line)


def _cell(point: bytes, what: str) -> str:
    """Read two letters: the column, and the row from the top."""
    text = point.decode(errors="replace").strip().lower()
    if not re.fullmatch("[a-z]{2}", text):
        raise AnswerError(f"{what}: {quoted(text)} is not a square, and nobody may pass.")
    return f"{text[0]}{COLUMNS.index(text[1]) + 1}"


def _point(cell: str) -> bytes:
    """Write a cell as two letters."""
    return (cell[0] + COLUMNS[int(cell[1:]) - 1]).encode()


def _text(node: Node, name: str, encoding: str = "utf-8") -> str:
    """Return a property's text; empty if there is none."""
    return str(sgf_grammar.simpletext_value(node.get(name, [b""])[0]), encoding, "replace").strip()


def _name(root: Node, name: str) -> str:
    """Return a player's name, fit to show. One in an unknown encoding is left out."""
    with suppress(LookupError, ValueError):
        return printable(_text(root, name, _text(root, "CA") or "utf-8"))[:MAX_NAME]
    return ""
