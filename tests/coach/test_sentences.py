"""No sentence says anything false of its position: every position of every solved game.

Each sentence that the coach can say has a pattern here, and a meaning that is worked out by playing
moves. The values come from a naive solver, which works back from the ends of games.
"""

import os
import re
from collections import Counter, defaultdict
from functools import cache, cached_property, lru_cache
from itertools import combinations
from random import Random

import pytest

from noughts import Position
from noughts.coach import advice, move_notes, notes
from noughts.coach.findings import Finding, inferred
from noughts.coach.steps import steps_of
from noughts.coach.words import BY_LETTER
from noughts.engine.budget import Budget
from noughts.position import canonical
from noughts.rules.game_type import GameType
from noughts.rules.record import Record

ROWS = {"top": "1", "middle": "2", "bottom": "3"}
COLUMNS = {"left": "a", "middle": "b", "right": "c"}
LINES = {
    **{f"the {name} row": {at + row for at in "abc"} for name, row in ROWS.items()},
    **{f"the {name} column": {column + at for at in "123"} for name, column in COLUMNS.items()},
    "the diagonal a1-b2-c3": {"a1", "b2", "c3"},
    "the diagonal c1-b2-a3": {"c1", "b2", "a3"},
}
OPPOSITE = {"win": "loss", "loss": "win", "draw": "draw"}


@cache
def twin(position):
    """The same position with no past, turned to one of its mirror images."""
    return canonical(position)


@cache
def solved(game):
    """Return the value of every position, for the side to move."""
    values, parents, open_moves, waiting = {}, defaultdict(list), {}, [twin(game.start())]
    while waiting:
        position = waiting.pop()
        open_moves[position] = len(position.moves)
        for after in (twin(position.play(move)) for move in position.moves):
            waiting += [] if parents[after] else [after]
            parents[after].append(position)
        if position.winner:
            values[position] = "win" if position.winner == position.turn else "loss"
    known = list(values)
    for position in known:
        for parent in parents[position]:
            open_moves[parent] -= 1
            if parent not in values and (values[position] == "loss" or not open_moves[parent]):
                every_move_loses = all(
                    values.get(twin(parent.play(it))) == "win" for it in parent.moves
                )
                if values[position] == "loss" or every_move_loses:
                    values[parent] = OPPOSITE[values[position]]
                    known.append(parent)
    return {position: values.get(position, "draw") for position in open_moves}


@cache
def wins(position):
    return {move for move in position.moves if position.play(move).winner == position.turn}


def safe(position):
    return {move for move in position.moves if not position.play(move).winner}


@cache
def marks(position, mark):
    return {cell for cell in Position().moves if position[cell] == mark}


def squares(text):
    return set(re.findall(r"(?<!-)\b[a-c][1-3]\b(?!-)", text))


def lines(text):
    return [cells for name, cells in LINES.items() if name in text]


class Move:
    """What is true of a move. `mover` and `rival` are capitals, as in a sentence."""

    def __init__(self, position, cell):
        self.position, self.cell = position, cell
        values = solved(GameType.of(position))
        self.after = position.play(cell)
        self.mover, self.rival = position.turn.upper(), position.turn.other.upper()
        self.before, self.worth = values[twin(position)], OPPOSITE[values[twin(self.after)]]
        self.own, self.theirs = (marks(self.after, it) for it in (position.turn, self.after.turn))

    def other(self, cell):
        return move_of(self.position, cell)

    def reply(self, cell):
        return move_of(self.after, cell)

    @cached_property
    def replies(self):
        return [self.reply(cell) for cell in self.after.moves]

    @cached_property
    def others(self):
        return [self.other(cell) for cell in self.position.moves]

    def threatens(self, cell):
        """Whether the mover would win there, after any reply elsewhere that does not itself win."""
        rest = [it.after for it in self.replies if it.cell != cell and not it.after.winner]
        return all(cell in wins(it) for it in rest)

    @cached_property
    def threats(self):
        gaps = {min(line - self.own) for line in LINES.values() if len(line - self.own) == 1}
        return {cell for cell in gaps if cell in self.after.moves and self.threatens(cell)}

    @cached_property
    def blocks(self):
        others = [it for it in self.others if it.cell != self.cell]
        rest = any(
            self.cell in line and line - {self.cell} <= self.theirs for line in LINES.values()
        )
        return rest and all(self.cell in wins(it.after) or it.after.winner for it in others)

    @cached_property
    def spoilt(self):
        pairs = (line for line in LINES.values() if self.cell in line and len(line & self.own) == 2)
        return {cell for line in pairs for cell in line if not self.after[cell]}

    def forks_for_the_rival(self):
        theirs, own = self.theirs, self.own - {self.cell}
        open_lines = [line for line in LINES.values() if not line & own and len(line & theirs) == 1]
        return {min(a & b) for a, b in combinations(open_lines, 2) if (a & b) - theirs}


move_of = lru_cache(maxsize=50_000)(Move)


def can_mirror(move):
    def opposite(cell):
        return Position().moves[8 - Position().moves.index(cell)]

    def holds(position):
        afters = (position.play(cell) for cell in position.moves)
        answers = (
            it.play(opposite(cell))
            for it, cell in zip(afters, position.moves, strict=True)
            if it.moves
        )
        return all(not it.winner and holds(it) for it in answers)

    return holds(move.after)


# What "it" does. Each is given the move, and the text that the pattern has matched.
DOES = {
    r"wins, on .*": lambda m, text: m.after.winner and all(it <= m.own for it in lines(text)),
    r"misses a win in one, on .*": lambda m, text: squares(text) == wins(m.position) != set(),
    r"blocks RIVAL's threat on .*": lambda m, text: (
        m.blocks and all(m.cell in it for it in lines(text))
    ),
    r"(ignores RIVAL's threat|leaves RIVAL a win) on .*": lambda m, text: all(
        it & wins(m.after) for it in lines(text)
    ),
    r"threatens .*, so RIVAL must reply on .*": lambda m, text: (
        squares(text) <= m.threats and not wins(m.after)
    ),
    r"threatens to win on .*": lambda m, text: squares(text) <= m.threats,
    r"threatens .*, where RIVAL's mark is about to go": lambda m, text: all(
        wins(it.after) for it in m.replies
    ),
    r"makes (two|several) threats at once, on .*": lambda m, text: len(m.threats) > 1,
    r"stops RIVAL from making two threats at once on .*": lambda m, text: (
        squares(text) <= m.forks_for_the_rival()
    ),
    r"has .* to build on": lambda m, text: all(m.cell in it for it in lines(text)),
    r"lets the mark on .* go": lambda m, text: (
        squares(text) == marks(m.position, m.position.turn) - m.own
    ),
    r"makes three in a row, on .*, and so loses": lambda m, text: m.after.winner == m.after.turn,
    r"leaves RIVAL no square that does not make a line": lambda m, _: not safe(m.after),
    r"leaves RIVAL nothing safe but .*": lambda m, text: safe(m.after) == squares(text),
    r"lets MOVER answer each move on the opposite square, .*": lambda m, _: can_mirror(m),
    r"makes two in a row, so MOVER must keep off .*": lambda m, text: squares(text) == m.spoilt,
    r"makes no new two in a row .*": lambda m, _: not m.spoilt,
    r"ends the game in a tie": lambda m, _: m.after.status == "draw",
    r"is the only move that does not lose": lambda m, _: only_safe(m),
}


def only_safe(move):
    return [it.cell for it in move.others if it.worth != "loss"] == [move.cell]


def does(move, text):
    return holds(DOES, move, text)


def takes_its_chance(move, text):
    reply = move.reply(re.search(r"(?:with|on) (\w\d)", text)[1])
    is_right = reply.worth == ("draw" if "hold the draw" in text else "win")
    which = text.partition(", which ")[2]
    return (
        is_right
        and ("win on" not in text[:22] or reply.after.winner)
        and (not which or does(reply, which))
    )


SENTENCES = {
    r"(The move|It also|It|But it|Play \w\d:|Play \w\d, though)( it)? (?P<does>.*)": None,
    r"Play \w\d|(Play|Try|Start|Block it) here|Well (played|done)|Good": lambda *_: True,
    r"Play \w\d, or anywhere: .*|Any move is safe": lambda m, _: (
        {it.worth for it in m.others} == {"draw"}
    ),
    r"MOVER wins|Play here to win": lambda m, _: m.after.winner == m.position.turn,
    r"It's a tie": lambda m, _: m.after.status == "draw",
    r"MOVER could have won here": lambda m, _: wins(m.position),
    r"MOVER had a way to win(, starting on green)?|You can win": lambda m, _: m.before == "win",
    r"That is a win in \d+": lambda m, _: m.worth == "win",
    r"Good block|RIVAL has two in a row": lambda m, _: m.blocks,
    r"RIVAL had two in a row|Now RIVAL can win at once": lambda m, _: wins(m.after),
    r"MOVER's block has vanished": lambda m, _: wins(m.after) & marks(m.position, m.position.turn),
    r"MOVER needs just one more|Play here, and RIVAL has to block": lambda m, _: m.threats,
    r"Play here to make two in a row": lambda m, _: m.threats,
    r"MOVER has more than one way to win|Play here to get two ways to win": lambda m, _: (
        len(m.threats) > 1
    ),
    r"Now RIVAL can get two ways to win": lambda m, _: any(len(it.threats) > 1 for it in m.replies),
    r"Good move|(It stops|Play here to stop) RIVAL getting two ways to win": lambda m, _: (
        m.forks_for_the_rival()
    ),
    r"The mark in (the|your) way is about to go": lambda m, _: all(
        wins(it.after) for it in m.replies
    ),
    r"Now RIVAL can use a square that will come free": lambda m, _: any(
        all(wins(it.after) for it in one.replies) for one in m.replies
    ),
    r"Now RIVAL has a sure way to win|MOVER runs out of safe squares first": lambda m, _: (
        m.worth == "loss"
    ),
    r"Now MOVER can be forced to make a line": lambda m, _: m.worth == "loss",
    r"MOVER made three in a row, and loses": lambda m, _: m.after.winner == m.after.turn,
    r"RIVAL has no safe square left|Play here, and RIVAL has no safe square": lambda m, _: (
        not safe(m.after)
    ),
    r"Now RIVAL can leave MOVER no safe square": lambda m, _: any(
        not safe(it.after) for it in m.replies
    ),
    r"RIVAL has just one safe square left": lambda m, _: len(safe(m.after)) == 1,
    r"(MOVER can|Then) always play across the middle from RIVAL": lambda m, _: can_mirror(m),
    r"Play here, to keep your marks apart": lambda m, _: not m.spoilt,
    r"That was the only safe move|No other move holds the draw": lambda m, _: only_safe(m),
    r"This square is safe|That holds the draw": lambda m, _: m.worth == "draw",
    r"Green was better": lambda m, _: m.before != m.worth,
    r"This gives away the (win|draw)": lambda m, text: (
        text.endswith(m.before) and m.worth != m.before
    ),
    r"This turns a win into a loss": lambda m, _: (m.before, m.worth) == ("win", "loss"),
    r"Playing .* would have kept the win": lambda m, text: (
        {m.other(it).worth for it in squares(text)} == {"win"}
    ),
    r"Playing .* would have held the draw": lambda m, text: (
        {m.other(it).worth for it in squares(text)} == {"draw"}
    ),
    r"RIVAL can (now|then) .*": takes_its_chance,
    r"RIVAL can win, whatever MOVER does|Green makes it hardest": lambda m, _: m.before == "loss",
    r"The game is lost: .*|The hardest to beat is .*": lambda m, _: m.before == "loss",
    r"It was too late to save the game": lambda m, _: m.before == "loss",
}
SEEN = Counter()


@cache
def pattern_for(patterns, text):
    found = [it for it in patterns if re.fullmatch(it, text)]
    assert found, f"no meaning is known for: {text}"
    return found[-1]


def holds(meanings, move, text):
    by_role = re.sub(rf"\b{move.rival}\b", "RIVAL", re.sub(rf"\b{move.mover}\b", "MOVER", text))
    pattern = pattern_for(tuple(meanings), by_role)
    SEEN[pattern] += 1
    if meanings[pattern] is None:
        return does(move, re.fullmatch(pattern, text)["does"])
    return meanings[pattern](move, text)


def check(note, move):
    assert len(note.headline) <= 65
    assert (note.opinion, note.proven) == ("", False)
    assert len({band.mark for band in note.highlights}) <= 1  # as a headline is about one thing
    for sentence in filter(None, re.split(r"[.!] ?", f"{note.headline} {note.reasons}".strip())):
        assert holds(SENTENCES, move, sentence), (move.position, move.cell, sentence)


@pytest.mark.parametrize("code", ["3x3-3", "misere", "vanishing"])
def test_every_note_on_every_move_and_every_hint(code):
    game = GameType.read(code)
    values, solver = solved(game), game.solver()

    @cache
    def found(position, _key):
        return (
            advice.explain(solver, position, Finding(), Budget(1)) if position.moves else Finding()
        )

    positions = [position for position in values if position.moves]
    is_sampled = len(positions) > 2000 and not os.environ.get("EVERY_POSITION")
    for position in Random(0).sample(positions, 800) if is_sampled else positions:
        here = found(position, game.key(position))
        assert here.value == values[position]
        check(notes.hint_note(position, here, BY_LETTER), move_of(position, here.best[0]))
        for cell in position.moves:
            record = Record.begin(position).play(cell)
            findings = inferred(record, [here, found(record.position, game.key(record.position))])
            (step,) = steps_of(record, findings)
            check(move_notes.step_note(step, BY_LETTER), move_of(position, cell))
    assert len(SEEN) > 20
