"""The score of a series. It counts the games between the same two players, at the same game.

A player is a name, or a level or a bot. By link it is a seat, whatever the name and the game.
"""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from noughts.common.text import folded
from noughts.position import Status, won_by
from noughts.rules import Mark
from noughts.rules.opponents import Friend
from noughts.rules.record import Record, Seats

MOST_KEPT = 300  # kinds of result; those that were added to longest ago give way


class Result(NamedTuple):
    """How a game ended: which game it was, who played `x` and `o`, and the `status` at its end."""

    game: str
    x: str
    o: str
    status: Status

    @staticmethod
    def of(record: Record) -> "Result":
        game = "" if record.seats.opponent == Friend.BY_LINK else record.board.code
        return Result(game, *_players(record.seats), record.result)


class Score(NamedTuple):
    """The `older` results of a series, with their counts. `names` says who the nameless became."""

    older: tuple[tuple[Result, int], ...] = ()
    names: tuple[tuple[str, str], ...] = ()

    def tally(self, recent: Iterable[Record], now: Record) -> Counter[Status]:
        """Count the results of the two who are playing `now`, by the marks that they now have."""
        names, counts, pair = dict(self.names), Counter[Status](), Result.of(now)
        players = names.get(pair.x, pair.x), names.get(pair.o, pair.o)
        for (game, x, o, status), count in (
            *self.older,
            *((result, 1) for result in _results(recent)),
        ):
            then = names.get(x, x), names.get(o, o)
            if game == pair.game and then == players:
                counts[status] += count
            elif game == pair.game and then == players[::-1]:
                counts[status if status == "draw" else won_by(Mark(status).other)] += count
        return counts

    def with_games(self, records: Iterable[Record]) -> "Score":
        counts = dict(self.older)
        for result in _results(records):
            counts[result] = counts.pop(result, 0) + 1
        return self._replace(older=tuple(counts.items())[-MOST_KEPT:])

    def with_a_name(self, nameless: str, name: str, recent: Iterable[Record]) -> "Score":
        """Give a nameless player's results to the name that they type, unless it is somebody's."""
        results = [*dict(self.older), *_results(recent)]
        taken = {player for result in results for player in (result.x, result.o)}
        taken.update(player for pair in self.names for player in pair)
        if _person(name) in taken or _person(nameless) in dict(self.names):
            return self
        return self._replace(names=(*self.names, (_person(nameless), _person(name))))

    def renamed(self, old: str, new: str) -> "Score":
        """Give all of one player's results to their new name."""
        before, now = _person(old), _person(new)
        names = {name: now if later == before else later for name, later in self.names}
        pairs = (pair for pair in (names | {before: now}).items() if pair[0] != now)
        return self._replace(names=tuple(pairs)[-MOST_KEPT:])


def _results(records: Iterable[Record]) -> list[Result]:
    """Describe the games that count."""
    return [
        Result.of(record) for record in records if not record.practice and record.to_move is None
    ]


@lru_cache(maxsize=2000)
def _players(seats: Seats) -> tuple[str, str]:
    both = _person(seats.name), str(seats.opponent)
    if seats.opponent == Friend.HERE:
        both = _person(seats.name), _person(seats.opponent_name)
    elif seats.opponent == Friend.BY_LINK:
        both = "host", "guest"
    return both if seats.mark == Mark.X else (both[1], both[0])


def _person(name: str) -> str:
    """Tell a person from a level of the same name."""
    return f"person {folded(name)}"
