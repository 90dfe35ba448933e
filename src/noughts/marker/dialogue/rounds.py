"""One round of a console program's games: how far chance is followed, and which games are one."""

from collections.abc import Callable

from noughts.bots.hosted import Effort
from noughts.marker.dialogue.endings import Endings
from noughts.marker.dialogue.program import Program
from noughts.marker.evidence import Evidence, Point
from noughts.marker.positions import Solved
from noughts.marker.steps import Milestone, first_mistake

EACH_WAY = Effort(widest=9)
MOST_HANGS = 2
MOST_POINTS = 6_000
MOVES_BETWEEN_LOOKS = 100


class Round:
    """One round of games, and what its openings share.

    Games that come to one position in one state are played on only once. In a round that is not
    `thorough`, or has grown too large, the state is ignored, and so chance is only sampled.
    """

    def __init__(self, program: Program, evidence: Evidence, thorough: Effort | None) -> None:
        self.program, self.evidence, self._thorough = program, evidence, thorough
        self.endings: dict[object, Endings] = {}  # by the sides
        self.tried: set[object] = set()  # the slips and the endings that need no second look
        self._points: dict[object, Point] = {}
        self._moves, self._hangs = 0, program.hangs
        self._takes_wins = self._blocks = True  # as far as has been seen
        self.is_enough: Callable[[int], object] = lambda _moves: False
        self.is_cut_short, self._moves_made = False, 0
        self.most_marks = 9  # after a hang, only shorter games are worth the risk of another

    @property
    def has_hung_enough(self) -> bool:
        return self.program.hangs >= self._hangs + MOST_HANGS

    def note_a_move(self) -> None:
        """Cut the round short, if more games would show nothing that is wanted."""
        self.is_cut_short = bool(self.is_enough(self._moves_made))
        self._moves_made += 1

    def effort_for(self, board: Solved) -> Effort:
        """Even a quick round tries each first reply, and each way of missing a win or a block."""
        if self._moves % MOVES_BETWEEN_LOOKS == 0:
            self._takes_wins = self._takes_wins and not first_mistake(
                self.evidence, Milestone.TAKES_WINS
            )
            self._blocks = self._blocks and not first_mistake(self.evidence, Milestone.BLOCKS)
        self._moves += 1
        if self._thorough:
            return self._thorough
        if self.evidence.is_for_two or (not self.program.uses_chance and board.marks > 1):
            return Effort()
        is_a_test = board.after and (
            (self._takes_wins and board.wins) or (self._blocks and board.block)
        )
        return EACH_WAY if is_a_test or board.marks <= 1 else Effort()

    def known(self, point: Point, cell: str) -> Point | None:
        """In a game for two, each position is played once, and each line once on each square."""
        board = point.board.after[cell]
        if point.sides.computer:
            return None
        ending = point.sides, board.turn, board.position.winning_lines, cell
        if not board.after and ending not in self.tried:
            self.tried.add(ending)
            return None
        return self._points.get((point.sides, board))

    def twin_of(self, point: Point, state: str) -> Point:
        """Return the point that stands for a new one, which may be itself."""
        if not point.sides.computer:
            self._points.setdefault((point.sides, point.board), point)
        if not (point.sides.computer and point.board.after):
            return point
        is_crowded = self.evidence.loss or len(self._points) > MOST_POINTS
        is_rough = self.program.uses_chance and (not self._thorough or is_crowded)
        if is_rough and point.board.marks > 2:
            twin = self._points.setdefault((point.sides, point.board), point)
            self.evidence.is_sampled |= twin is not point
            return twin
        return self._points.setdefault((point.sides, point.board, state or point), point)
