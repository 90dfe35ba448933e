"""An opinion of the moves, from a tree that grows where play is likeliest to go. Never a proof.

This is Monte Carlo tree search with an evaluation in place of random games. Each visit walks down
from the root to a board that is new, judges it, and adds that value to every board on the way. At
each step it takes the move that has done best so far, with a bonus for those that the policy
likes and that have had few visits. So good lines are searched deeply, and none is quite forgotten.
"""

from contextlib import suppress
from math import inf, sqrt, tanh

from noughts.engine.board import Board
from noughts.engine.budget import Budget, OutOfTimeError
from noughts.engine.opinion.evaluation import evaluate
from noughts.engine.opinion.policy import candidates, chances
from noughts.engine.proof.sequences import threat_sequence
from noughts.engine.proof.tables import Tables
from noughts.rules.cells import Cell, set_of, several

WON, DRAWN, LOST = 1.0, 0.0, -1.0  # every value is for the side to move, and within these
WIDTH = 16  # moves tried on each board; more gained nothing in self-play
ROOT_WIDTH = 24  # wider, as an oversight here is played
EXPLORATION = 1.6  # the size of the bonus, chosen by self-play
CAUTION = 0.05  # a move that is not yet tried is taken to be this much worse than the average
MOST_VISITS = 20_000  # each keeps a board, of 10 KB on 20x20, so this bounds the memory


class Node:
    """A board in the tree. `cell` led to it, and the policy gave that move this `chance`."""

    __slots__ = ("board", "cell", "chance", "children", "result", "total", "untried", "visits")

    def __init__(self, board: Board, cell: Cell, chance: float) -> None:
        self.board, self.cell, self.chance = board, cell, chance
        self.visits, self.total = 0, 0.0
        self.result: float | None = None
        self.children: list[Node] = []
        self.untried: list[tuple[float, Cell]] = []


class TreeSearch:
    """Searches that each stop when the budget is spent."""

    def __init__(self, tables: Tables, budget: Budget) -> None:
        """The tables lend what has been proven."""
        self._tables = tables
        self._budget = budget

    def best_first(self, board: Board, moves: list[Cell]) -> list[Cell]:
        """Reorder moves that are in the policy's order. Neither side may have a win at once."""
        root = Node(board, moves[0], 1)
        root.untried = chances(board, set_of(moves[:ROOT_WIDTH]), ROOT_WIDTH)
        root.visits = 1
        self._grow(root, MOST_VISITS)
        visits = {child.cell: child.visits for child in root.children}
        results = {child.cell: child.result for child in root.children}
        moves = sorted(moves, key=lambda cell: visits.get(cell, 0), reverse=True)
        if root.result == LOST:  # the move that took most refuting is the best hope
            return moves
        return sorted(moves, key=lambda cell: results.get(cell) or DRAWN)

    def value(self, board: Board, visits: int) -> float:
        """Judge a board, from LOST to WON, for a side that cannot win at once."""
        root = Node(board, Cell(0), 1)
        self._grow(root, visits)
        return root.total / max(root.visits, 1) if root.result is None else root.result

    def _grow(self, root: Node, visits: int) -> None:
        """Visit until the result is plain, or the visits or the time run out."""
        with suppress(OutOfTimeError):
            while root.result is None and root.visits < visits:
                self._visit(root)
                self._budget.step()

    def _visit(self, node: Node) -> float:
        """Walk down to a new board, and return its value as this node's mover sees it."""
        board, new = node.board, not node.visits
        if new:
            node.result = self._plain_result(board)
        if node.result is not None:
            value = node.result
        elif new and not (board.blocks() or board.their_forks()):  # threats are played out first
            value = tanh(evaluate(board) / 2)
        else:
            child = _most_urgent(node)
            value = -self._visit(child)
            if child.result == LOST:
                node.result = WON
            elif child.result == WON and _every_move_loses(node):
                node.result = LOST
        node.visits += 1
        node.total += value
        return value

    def _plain_result(self, board: Board) -> float | None:
        if several(board.blocks()):
            return LOST
        if threat_sequence(board, self._tables, self._budget):
            return WON
        return None if board.empty else DRAWN


def _every_move_loses(node: Node) -> bool:
    """Tell whether all the moves worth trying have been tried, and found to lose."""
    return not node.untried and all(child.result == WON for child in node.children)


def _most_urgent(node: Node) -> Node:
    """Choose the move to visit, among those that are not known to lose."""
    if not (node.children or node.untried):
        node.untried = chances(node.board, candidates(node.board), WIDTH)
    bonus = EXPLORATION * sqrt(node.visits + 1)
    best, highest = None, -inf
    for child in node.children:
        if child.result != WON:
            urgency = bonus * child.chance / (child.visits + 1) - child.total / child.visits
            if urgency > highest:
                best, highest = child, urgency
    if best and not node.untried:
        return best
    chance, cell = node.untried[-1]
    if best and highest >= bonus * chance + node.total / node.visits - CAUTION:
        return best
    node.untried.pop()
    node.children.append(Node(node.board.play(cell), cell, chance))
    return node.children[-1]
