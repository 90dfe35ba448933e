"""Which games of a console program are played: each side, each toss, and its best level."""

from collections import defaultdict
from collections.abc import AsyncIterator, Sequence

from noughts.bots.hosted import Effort
from noughts.common.errors import UntestableError
from noughts.marker.dialogue.controls import MOST_HANGS
from noughts.marker.dialogue.games import GameSearch
from noughts.marker.dialogue.openings import (
    Opening,
    OpeningSearch,
    game_for_two,
    marks_at_the_start,
    side_in,
)
from noughts.marker.dialogue.program import Program
from noughts.marker.dialogue.rounds import MOVES_BETWEEN_LOOKS, Round
from noughts.marker.evidence import Event, Evidence, Run, Sides, Sighting
from noughts.marker.positions import every_position
from noughts.marker.steps import has_more_to_show
from noughts.marker.verdict import verdict_on
from noughts.rules import Mark

THOROUGH = Effort(widest=100, samples=20)
MOST_WAYS = 30  # of one opening
SEEDS_FOR_OPENINGS = 3


class Dialogue:
    """The check of one console program. `evidence` is always all that has been seen so far."""

    def __init__(self, program: Program, seed: int, samples: int | None) -> None:
        self._program, self._seed, self._samples = program, seed % 2**31, samples
        self.evidence = Evidence()
        self.search = OpeningSearch(program)
        self.played: list[Opening] = []  # the first way of each

    @property
    def start(self) -> Run:
        return Run.start(self._seed)

    async def play(self, answers: Sequence[str]) -> None:
        """Play each side against the computer at its best level or, if it has none, play both."""
        sides = defaultdict(list)
        for opening in await self._openings(answers):
            sides[opening.side.kind].append(opening)
        if sides and self._program.last_hang and self._program.hangs >= MOST_HANGS:
            await self._lost_track(
                self.evidence, self._program.last_hang
            )  # it may offer other games
        hangs = self._program.hangs
        for levels in sides.values():
            if self._program.hangs > hangs:
                await self._lost_track(self.evidence, levels[0].run)
            else:
                await self._at_its_best(levels)
        self.evidence.uses_chance = self._program.uses_chance

    async def _openings(self, answers: Sequence[str]) -> list[Opening]:
        given = self.start
        for answer in answers:
            given = given.then(answer)
        # In a class, the answers may be meant for another program.
        search = OpeningSearch(self._program)
        if answers and (found := await search.openings(given) or self._for_two(search)):
            return found
        found = await self.search.openings(self.start)
        for seed in range(self._seed + 1, self._seed + SEEDS_FOR_OPENINGS):
            if found or not self._program.uses_chance or self.search.made:
                break
            found = await OpeningSearch(self._program).openings(Run.start(seed))
        return found or self._for_two(self.search)

    def _for_two(self, search: OpeningSearch) -> list[Opening]:
        """Return a game for two people, unless another choice in its menu has crashed."""
        return [search.for_two] if search.for_two and not search.crash else []

    async def _at_its_best(self, levels: list[Opening]) -> None:
        """Play the level that sounds hardest. If it is beaten, look for another that cannot be."""
        earlier, self.evidence = self.evidence, Evidence()
        self.played.append(levels[0])
        try:
            await self._play(levels[0], self.evidence)
            for level in levels[1:] if verdict_on(self.evidence) == "beatable" else ():
                await self._play(level, other := Evidence(), until_beaten=True)
                if verdict_on(other) == "unbeatable":
                    self.evidence, self.played[-1] = other, level
                    break
        finally:
            self.evidence.add(earlier)

    async def _play(
        self, opening: Opening, evidence: Evidence, *, until_beaten: bool = False
    ) -> None:
        """Play quickly. If that has not beaten it, but has only sampled, play thoroughly."""
        program, hangs = self._program, self._program.hangs
        quick = Round(program, evidence, None)
        quick.is_enough = lambda _moves: until_beaten and evidence.loss
        await self._games(opening, quick)
        if not evidence.is_sampled or program.hangs > hangs or verdict_on(evidence) != "unbeatable":
            return
        effort = THOROUGH._replace(samples=self._samples or THOROUGH.samples)
        evidence.is_sampled, before = False, len(evidence.starts)
        thorough = Round(program, evidence, effort)
        thorough.is_enough = lambda moves: (
            quick.is_enough(moves)
            or (moves % MOVES_BETWEEN_LOOKS == 0 and not has_more_to_show(evidence))
        )
        await self._games(opening, thorough)
        if thorough.is_cut_short:
            evidence.is_sampled = True
            del evidence.starts[before:]  # the quick round has played all of its games

    async def _games(self, opening: Opening, games: Round) -> None:
        """All the starts are in the evidence before any is played, so none can be forgotten."""
        pending = games.evidence.start(Sides(Mark.O))
        searches = [GameSearch(way, games) async for way in self._each_way(opening, 0, games)]
        games.evidence.starts.remove(pending)
        for search in searches:
            await search.play()
            if games.is_cut_short:
                return
        for endings in games.endings.values():
            endings.judge(games.evidence)

    async def _each_way(
        self, opening: Opening, settled: int, games: Round
    ) -> AsyncIterator[Opening]:
        """Yield an opening as each fall of chance leaves it, after the steps that are `settled`.

        A toss may lead to other questions, and those are then answered anew.
        """
        program, evidence, (first, controls, side) = self._program, games.evidence, opening
        runs = [Run(first.typed[:settled])]
        for old in first.steps[settled:]:
            tries = [Run((*run.typed, old.typed[-1])) for run in runs]
            ways = [
                way
                for run in tries
                for way in await program.each_way(run, games.effort_for(every_position()[0]))
            ]
            evidence.is_sampled |= len(ways) > MOST_WAYS or any(way[2].is_sampled for way in ways)
            runs = []
            for run, _, reply in ways[:: 1 + (len(ways) - 1) // MOST_WAYS] if ways else ():
                if reply.site == (await program.step(old)).site:
                    runs.append(run)
                elif reply.fault and not isinstance(reply.fault, UntestableError):
                    start = evidence.start(Sides(Mark.O), run)
                    evidence.note(Event.CRASH, Sighting(start, run, reply.fault))
                elif found := await self._found_anew(opening, run):
                    for other in {one.side.kind: one for one in reversed(found)}.values():
                        async for way in self._each_way(other, len(run.typed), games):
                            yield way
                else:
                    await self._lost_track(evidence, run)
        if side.second:
            for_two = [await game_for_two(program, run, controls) for run in runs]
            for way in {way.side: way for way in reversed(for_two) if way}.values():
                yield way
            return
        for run in runs:
            begun_on = next(iter(await marks_at_the_start(program, run, controls)), None)
            seen = await side_in(program, run, controls) or side._replace(begun_on=begun_on)
            yield Opening(run, controls, seen)

    async def _found_anew(self, opening: Opening, run: Run) -> list[Opening]:
        search = OpeningSearch(self._program, opening.controls)
        found = await search.openings(run)
        return self._for_two(search) if opening.side.second else found

    async def _lost_track(self, evidence: Evidence, run: Run) -> None:
        start, fault = evidence.start(Sides(Mark.O), run), (await self._program.step(run)).fault
        evidence.note(Event.NOT_FOLLOWED, Sighting(start, run, fault))
