"""Which openings and seeds are played, and the verdict that their games give."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from noughts.bots.hosted import HostedFile
from noughts.marker.dialogue import wording
from noughts.marker.dialogue.games import Event, GameSearch, Results
from noughts.marker.dialogue.openings import Opening, OpeningSearch, marks_at_the_start, side_in
from noughts.marker.dialogue.program import Program, Run
from noughts.marker.findings import LosingGame, Report, Verdict, broken
from noughts.marker.functions.interview import Asking, mistakes_in, tactics
from noughts.rules import Mark

# A program that uses chance is played with so many seeds, or as many as fit in so much CPU time.
FEWEST_SEEDS, MOST_SEEDS, SECONDS_OF_SEEDS = 3, 20, 20
FIRST_SEED = 1
# After these the game cannot be played on, so "unbeatable" would say too much.
BREAKS = {Event.CRASH, Event.COMPUTER_OVERWRITES, Event.TURN_MISSED, Event.TWO_MOVES}


def check_dialogue(file: HostedFile, asking: Asking) -> Report:
    """Check a console program. Each side that it offers is judged at its best level."""
    file.close()
    program = Program(file, asking.on_question)
    if (first := program.step(Run(FIRST_SEED))).fault:
        return broken(first.fault)
    search = OpeningSearch(program)
    openings = search.openings(Run(FIRST_SEED, tuple(asking.answers)))
    if asking.answers and not openings:  # in a class, they may be meant for another program
        openings = OpeningSearch(program).openings(Run(FIRST_SEED))
    if not openings:
        return wording.no_game(program, search, Run(FIRST_SEED))
    sides = defaultdict(list)
    for opening in openings:
        sides[opening.side.kind].append(opening)
    results, hangs = Results(), program.hangs
    for levels in sides.values():
        if program.hangs == hangs:
            seeds = Seeds(program, asking.repeat, SECONDS_OF_SEEDS / len(sides))
            results.add(_at_its_best(seeds, levels))
    return _findings(program, results)


class Seeds(NamedTuple):
    """Playing an opening with several seeds: as many as are `wanted`, or as fit some `seconds`."""

    program: Program
    wanted: int | None
    seconds: float

    def play(self, opening: Opening, *, until_beaten: bool = False) -> Results:
        """Play its games. Once they have shown enough, only a new starter is worth another seed."""
        program, results, hangs = self.program, Results(), self.program.hangs
        before = program.seconds_worked()
        GameSearch(program, opening, results).play(until_beaten=until_beaten)
        affordable = int(self.seconds / max(program.seconds_worked() - before, 0.1))
        count = self.wanted or max(FEWEST_SEEDS, min(affordable, MOST_SEEDS))
        for seed in range(FIRST_SEED + 1, FIRST_SEED + max(count, MOST_SEEDS)):
            has_failed = not results.events.keys().isdisjoint({Event.BEATEN, *BREAKS})
            if not program.uses_chance or program.hangs > hangs or (has_failed and until_beaten):
                break
            starters = set[bool]()  # whether the person starts, in games that need no more seeds
            if has_failed or seed >= FIRST_SEED + count:
                played = Counter(one.side.begun_on is None for one in results.openings)
                fewest = 1 if has_failed else min(count, FEWEST_SEEDS)
                starters = {starts for starts, seeds in played.items() if seeds >= fewest}
            for other in self._with_seed(opening, seed, starters):
                GameSearch(program, other, results).play(until_beaten=until_beaten)
        return results

    def _with_seed(self, opening: Opening, seed: int, starters: set[bool]) -> Iterator[Opening]:
        """Yield an opening as it goes with another seed, unless it has one of these `starters`.

        A toss may lead to other questions, and those are then answered anew.
        """
        program, (first, controls, _) = self.program, opening
        run = Run(seed, first.answers)
        for old, new in zip(first.steps, run.steps, strict=True):
            if program.step(old).site != program.step(new).site:
                found = OpeningSearch(program, controls).openings(new)
                sides = {one.side.kind: one for one in reversed(found)}
                yield from (one for (_, starts), one in sides.items() if starts not in starters)
                return
        person_starts = not marks_at_the_start(program, run, controls)
        if person_starts not in starters and (side := side_in(program, run, controls)):
            yield Opening(run, controls, side)


def _at_its_best(seeds: Seeds, levels: list[Opening]) -> Results:
    """Play the level that sounds hardest. If that is beaten, look for another that cannot be."""
    results = seeds.play(levels[0])
    for level in levels[1:] if _verdict(results) == "beatable" else ():
        if _verdict(other := seeds.play(level, until_beaten=True)) == "unbeatable":
            return other
    return results


def _verdict(results: Results) -> Verdict:
    """One game that beats it is proof. `unbeatable` needs every game to be followed to its end."""
    events = results.events.keys()
    if not BREAKS.isdisjoint(events):
        return "broken"
    if Event.BEATEN in events:
        return "beatable"
    return "broken" if events & {Event.NOT_FOLLOWED, Event.ENDS_TOO_SOON} else "unbeatable"


def _findings(program: Program, results: Results) -> Report:
    verdict, faults = _verdict(results), wording.faults(program, results)
    if verdict == "broken" and not results.events.keys() & {*BREAKS, Event.ENDS_TOO_SOON}:
        return wording.not_followed(program, results.events[Event.NOT_FOLLOWED])
    loss = None
    if beaten := results.events.get(Event.BEATEN):
        loss = LosingGame(Mark.O if beaten.side.begun_on is None else Mark.X, beaten.moves)
    point, account = wording.outcome(program, results, verdict)
    return Report(
        *(verdict, len(results.answers), *mistakes_in(results.answers), loss, faults),
        tested_as="dialogue",
        tactics=tactics(results.answers),
        point=point,
        account=account,
    )
