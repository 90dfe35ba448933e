"""SGF records, FF[4]. Black is X, and the first variation is the game."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import product
from warnings import catch_warnings

from noughts.common.errors import AnswerError
from noughts.common.text import MAX_NAME, counted, listed, printable, quoted
from noughts.play.formats import study
from noughts.play.formats.study import FIVE, MOST_BRANCHES, Study, other_rule, replayed
from noughts.position import Position, grid_of
from noughts.rules import Mark, Rules
from noughts.rules.grid import COLUMNS, Grid
from noughts.rules.record import Record, Seats

with catch_warnings(action="ignore"):  # of an escape in a docstring, if it was not yet compiled
    from sgfmill import sgf_grammar
    from sgfmill.sgf_grammar import Coarse_game_tree

Node = dict[str, list[bytes]]

COLOURS = {Mark.X: "B", Mark.O: "W"}
GOMOKU, ALSO_WRITTEN = "4", ("1", "5", "")
MOST_NODES = 25_000  # more than the longest game with all its branches has
LONGEST_TEXT = 400  # bytes that are read of a name or a rule; some encodings are slow to decode
# The numbers are Gomocup's.
RULE_NAMES = {
    **dict.fromkeys(("1$", "standard", "exact"), "standard"),
    **dict.fromkeys(("4$", "renju", "rif"), "renju"),
    **dict.fromkeys(("8$", "9$", "caro"), "caro"),
}
KEPT = {"B", "W", "AB", "AW", "AE", "PL", "PB", "PW", "RE", "RU", "SZ"}
ABOUT_THE_FILE = {"GM", "FF", "CA", "AP", "ST"}
MEANINGS = {"C": "comments", "GC": "comments", "DT": "the date", "EV": "the event"}
NOT_MARKED = "This SGF record is not marked as five in a row, GM[4], but is read as that."


def read_sgf(data: bytes) -> Study:
    """Read the first game of a file, and its branches. The warning names what is not kept."""
    if data.count(b";") > MOST_NODES:
        raise AnswerError(f"An SGF record has at most {MOST_NODES:,} nodes.")
    try:
        tree, *other_games = sgf_grammar.parse_sgf_collection(data)
    except ValueError as error:
        raise AnswerError(f"The SGF record is damaged: {printable(str(error))}.") from None
    root = tree.sequence[0]
    kind = _text(root, "GM")
    if kind not in (GOMOKU, *ALSO_WRITTEN):
        raise AnswerError(f"This SGF record is of another game: GM is {quoted(kind)}, not 4.")
    seats = Seats(_name(root, "PB") or "X", opponent_name=_name(root, "PW") or "O")
    game, *branches = _lines(tree, Record.begin(_start(tree), seats))
    lost = [counted(len(other_games), "further game")] if other_games else []
    lost += _left_out(tree)
    result = _text(root, "RE").upper()
    if game.to_move and (won := re.fullmatch(r"([BW])\+(\w?).*", result)):
        game = game._replace(resigned=Mark.O if won[1] == "B" else Mark.X, ending=won[2])
    elif game.to_move and result not in ("", "?"):
        lost.append(f"the result {quoted(result)}")
    warnings = [] if kind == GOMOKU else [NOT_MARKED]
    warnings += [f"Left out: {listed(lost, 'and')}."] if lost else []
    return Study(game, tuple(branch.moves for branch in branches), " ".join(warnings))


def write_sgf(study: Study) -> str:
    """Write a game and its branches."""
    game, start = study.game, study.game.start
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
        how = game.ending if game.resigned else ""
        texts["RE"] = f"{COLOURS[game.loser.other]}+{how}" if game.loser else "0"
    root: Node = {name: [sgf_grammar.escape_text(text.encode())] for name, text in texts.items()}
    root["SZ"] = [f"{width}:{height}".encode() if width != height else str(width).encode()]
    for mark, colour in COLOURS.items():
        if cells := [cell for cell in grid_of(start).names if start[cell] == mark]:
            root[f"A{colour}"] = list(map(_point, cells))
    tree = _tree([game.moves, *study.branches], 0, start.turn, len(game.moves))
    tree.sequence.insert(0, root)
    return str(sgf_grammar.serialise_game_tree(tree, wrap=None).decode())


def _tree(lines: list[Sequence[str]], shared: int, turn: Mark, end: int | None) -> Coarse_game_tree:
    """Write lines that have so many moves in common, up to and beyond where they part.

    If the first is the game, it has an `end`. An empty variation keeps what follows apart from it.
    """
    tree = Coarse_game_tree()
    while going_on := [line for line in lines if len(line) > shared]:
        moves = list(dict.fromkeys(line[shared] for line in going_on))
        if shared == end:
            (stop := Coarse_game_tree()).sequence.append({})
            tree.children, end = [stop], None
        if len(moves) > 1 or tree.children:
            for move in moves:
                group = [line for line in going_on if line[shared] == move]
                tree.children.append(_tree(group, shared, turn, end if move == moves[0] else None))
            break
        tree.sequence.append({COLOURS[turn]: [_point(moves[0])]})
        shared, turn = shared + 1, turn.other
    return tree


def _left_out(tree: Coarse_game_tree) -> list[str]:
    names, trees = dict[str, None](), [tree]
    while trees:
        trees += (branch := trees.pop()).children
        names.update(
            (name, None)
            for node in branch.sequence
            for name in node
            if name not in KEPT | ABOUT_THE_FILE
        )
    return list(dict.fromkeys(MEANINGS.get(name, "other details") for name in names))


def _lines(tree: Coarse_game_tree, start: Record) -> list[Record]:
    """Play out each variation, the first one first."""
    lines, waiting = [], [(tree, start)]
    while waiting:
        branch, record = waiting.pop()
        for node in branch.sequence:
            if node.keys() & {"AB", "AW", "AE"} and (record.moves or branch is not tree):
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
    line = re.fullmatch(r"(\d\d?) in a row", rule)
    if not (line or re.fullmatch(r"0?|free[ -]?(style)?( gomoku)?", rule)):
        known = (name for word, name in RULE_NAMES.items() if re.search(rf"\b{word}", rule))
        raise other_rule(next(known, _text(root, "RU")))
    if not (sides := re.fullmatch(r"(\d{1,9})(?::(\d{1,9}))?", size)):
        raise AnswerError(f"The SGF record's size, {quoted(size)}, is not a number.")
    width, height = int(sides[1]), int(sides[2] or sides[1])
    rules = Rules(width, height, int(line[1]) if line else min(FIVE, max(width, height)))
    grid, rows = grid_of(Position(rules)), Position(rules).to_rows()
    for node in tree.sequence:  # one with marks after a move is refused when it is reached
        for name, mark in ("AE", None), ("AB", "X"), ("AW", "O"):
            for row, column in (
                place for point in node.get(name, []) for place in _places(point, grid)
            ):
                rows[row][column] = mark
        if node.keys() & {"B", "W"}:
            break
    nodes = [*tree.sequence, *(node for child in tree.children for node in child.sequence[:1])]
    named = (name for node in nodes for name in node)
    first = next((name for name in named if name in ("B", "W")), _text(root, "PL").upper())
    turn = {"B": Mark.X, "W": Mark.O}.get(first)
    return Position.from_rows(rows, turn=turn, line=rules.line)


def _places(point: bytes, grid: Grid) -> Iterator[tuple[int, int]]:
    """Yield the row and column of a set-up mark, or of each in a rectangle such as hh:ih."""
    corners = [
        grid.read(_cell(corner, "A mark that is set up")) for corner in point.split(b":")[:2]
    ]
    rows, columns = map(sorted, zip(*(grid.places[corner] for corner in corners), strict=True))
    return product(range(rows[0], rows[-1] + 1), range(columns[0], columns[-1] + 1))


def _cell(point: bytes, what: str) -> str:
    text = point.decode(errors="replace").strip().lower()
    if not re.fullmatch("[a-z]{2}", text):
        raise AnswerError(f"{what}: {quoted(text)} is not a square, and nobody may pass.")
    return f"{text[0]}{COLUMNS.index(text[1]) + 1}"


def _point(cell: str) -> bytes:
    return (cell[0] + COLUMNS[int(cell[1:]) - 1]).encode()


def _text(node: Node, name: str, encoding: str = "utf-8") -> str:
    """Return a property's text; empty if there is none."""
    raw = node.get(name, [b""])[0][:LONGEST_TEXT]
    return str(sgf_grammar.simpletext_value(raw), encoding, "replace").strip()


def _name(root: Node, name: str) -> str:
    """Return a player's name, fit to show. One in an unknown encoding is left out."""
    with suppress(LookupError, ValueError):
        return printable(_text(root, name, _text(root, "CA") or "utf-8"))[:MAX_NAME]
    return ""
