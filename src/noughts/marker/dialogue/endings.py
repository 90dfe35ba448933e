"""Whether a program names the right winner, from how its endings differ.

An ending is the lines of words that it prints after a game's last move, and never between moves.
A win before the ninth move has certainly been seen as one, so those show how a win reads.
"""

import re
from collections import Counter, defaultdict

from noughts.marker.dialogue.boards import has_words
from noughts.marker.dialogue.controls import TypedMove
from noughts.marker.dialogue.offers import NAMES
from noughts.marker.evidence import Event, Evidence, Point, Run, Sides, Sighting
from noughts.rules import MARKS, Mark

Text = frozenset[str]
USUALLY = 0.6
# To name the loser is no fault, as in "X loses", unless it is beside one of these.
WINS = r"(?i:wins?|won|winner|gagn\w+|gana|gan\u00f3|gewinnt|gewonnen|venceu|ganhou|vince|menang)"
BETWEEN = r"(?:[\s:'\"!=*()-]|(?i:\b(?:has|have|is|the|player|a|ha|hat)\b))*"


class Endings:
    """The endings of the games with one pair of sides."""

    def __init__(self, sides: Sides) -> None:
        self._sides = sides
        self._chatter: set[str] = set()  # with no digits, as those name squares
        self._ends: list[tuple[Point, Run, list[str]]] = []
        self._prompts: dict[Mark, list[set[str]]] = defaultdict(list)

    def note_a_turn(self, point: Point, move: TypedMove) -> None:
        lines = _lines(move.printed)
        self._chatter.update(map(_without_digits, lines))
        if lines and not self._sides.computer:
            self._prompts[point.board.turn].append(set(_words(lines[-1])))

    def note_an_end(self, point: Point, move: TypedMove) -> None:
        self._ends.append((point, move.run, _lines(move.printed)))

    def judge(self, evidence: Evidence) -> None:
        ends = [
            (point, run, Text(line for line in lines if _without_digits(line) not in self._chatter))
            for point, run, lines in self._ends
        ]
        ties = [text for point, _, text in ends if not point.board.position.winner]
        early = {
            side: [
                text for point, _, text in ends if _winner(point) == side and point.board.marks < 9
            ]
            for side in MARKS
        }
        of_wins = Text().union(*early[Mark.X], *early[Mark.O])
        of_a_tie = _common(ties) - of_wins if early[Mark.X] or early[Mark.O] else Text()
        usual, names = {side: _usual(early[side]) for side in MARKS}, self._names()
        verdicts = {
            (winner, text): self._fault(winner, text, of_a_tie, usual, names)
            for winner, text in {(_winner(point), text) for point, _, text in ends}
        }
        for point, run, text in ends:
            if event := verdicts[_winner(point), text]:
                evidence.note(event, Sighting(point, run))
        are_crossed = all(
            (ending := usual[side]) and _names_only(ending, names[side.other], names[side])
            for side in MARKS
        )
        if ties:
            evidence.rule_out(Event.ASKS_WHEN_FULL)
        if len(ties) < len(ends):
            tell_something = len({text for *_, text in ends}) > 1
            evidence.rule_out(Event.PLAYS_ON, is_sure=tell_something and not are_crossed)

    def _fault(
        self,
        winner: Mark | None,
        text: Text,
        of_a_tie: Text,
        usual: dict[Mark, Text | None],
        names: dict[Mark, set[str]],
    ) -> Event | None:
        crowned = {side for side in MARKS if _crowns(text, names[side])}
        if winner is None:
            reads_as_a_win = any(usual[side] == text for side in crowned)
            return Event.TIE_CALLED_A_WIN if reads_as_a_win else None
        if of_a_tie and of_a_tie <= text:
            return Event.WIN_CALLED_A_TIE
        own, others = usual[winner], usual[winner.other]
        reads_as_the_others = own and others and own != others == text
        names_the_other = _names_only(text, names[winner.other], names[winner])
        is_wrong = names_the_other and (reads_as_the_others or winner.other in crowned)
        return Event.WRONG_WINNER if is_wrong else None

    def _names(self) -> dict[Mark, set[str]]:
        """Return each side's mark, a name printed beside it, and a word of only its questions."""
        marks = {side: {(mark := self._sides.mark_of(side)), mark.upper()} for side in MARKS}
        lines = [set(_words(line)) for line in self._chatter]
        for name in NAMES:
            own = [line for line in lines if line.intersection(NAMES) == {name}]
            beside = [side for side in MARKS if any(marks[side] & line for line in own)]
            if len(beside) == 1:
                marks[beside[0]].add(name)
        asked = {side: self._prompts[side] or [set()] for side in MARKS}
        return {
            side: marks[side]
            | set.intersection(*asked[side]).difference(*asked[side.other], marks[side.other])
            for side in MARKS
        }


def _lines(printed: str) -> list[str]:
    return [line.strip() for line in printed.splitlines() if has_words(line)]


def _words(line: str) -> list[str]:
    return re.findall(r"[^\W\d]+|\d+|[^\w\x00-\x7f]", line)


def _without_digits(line: str) -> str:
    return re.sub(r"\d+", "", line)


def _winner(point: Point) -> Mark | None:
    return point.board.position.winner


def _common(texts: list[Text]) -> Text:
    return texts[0].intersection(*texts) if texts else Text()


def _usual(texts: list[Text]) -> Text | None:
    return next(
        (text for text, count in Counter(texts).items() if count > USUALLY * len(texts)), None
    )


def _names_only(text: Text, names: set[str], others: set[str]) -> bool:
    """Tell whether some line names one side alone, and none that speaks of a win the other."""
    words = [set(_words(line)) for line in text]
    return any(line & names and not line & others for line in words) and not _crowns(text, others)


def _crowns(text: Text, names: set[str]) -> bool:
    """Tell whether some line says that the side with one of these names has won."""
    name = "(?:{})".format("|".join(map(re.escape, sorted(names))))
    says = re.compile(
        rf"(?<!\w)(?:{name}{BETWEEN}\b{WINS}\b(?!\W*\d)|(?i:winner){BETWEEN}{name}(?!\w))"
    )
    return any(map(says.search, text))
