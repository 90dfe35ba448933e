"""The answers that an opening question seems to offer. Each is a guess, which is then tried."""

import re
from collections.abc import Iterator
from itertools import groupby

from noughts.marker.dialogue.boards import has_words

NEAR = 12  # lines above a question, in which its menu may be
MOST_SHOWN = 12
NAMES = "Ann", "Bob"
ENTER = ""
USUAL = ["y", "n"], ["X", "O"], ["3", "2", "1"], ["yes", "no"], ["0"]


def _any_of(words: str) -> re.Pattern[str]:
    """Match the beginning of a word, in the commonest languages."""
    return re.compile(rf"(?i)(?<![a-z])(?:{'|'.join(words.split())})")


ASKS_A_NAME = _any_of(r"name nom\b nome nombre naam имя imi[eę] isim ad[\u0131i]n appel 名 이름")
PAUSES = _any_of(
    r"(press|hit|tap)\W+(enter|return|any) enter\W+to entrée нажм drück puls presion pression"
)
ASKS_A_MARK = _any_of("s[yií]mbol marker")
ASKS_A_SIZE = _any_of("size dimension taille tamaño tamanho größe размер rozmiar")
HARDNESS = {
    3: _any_of("imposs imposi unbeat invinc imbat unbesieg unschlag невозмож непобед mini?max"),
    2: _any_of(
        r"hard expert perfect smart difficult\b dif[ií]cil\b difficile schwer сложный trudny"
    ),
    1: _any_of("medium normal intermed m[eé]dio moyen mittel средний średni"),
    -1: _any_of("easy random beginner dumb f[aá]cil leicht einfach л[её]гкий łatwy kolay"),
}
LEVEL = re.compile(r"(?i)\b(easy|medium|normal|hard|expert|impossible|unbeatable)\b")
DIGIT = re.compile(r"(?<![A-Za-z\d])\d(?![A-Za-z\d\u00d7])")
RANGE = re.compile(r"\b(\d) ?(?:-|to|\.\.) ?(\d)\b")
MENU_ITEM = re.compile(r"\W*(?:(\d)(?!\d)|([A-Za-z])(?= ?[.):\]=-]))")
CHOICES = (
    r"""\w+(?:['"]? ?/ ?['"]?\w+)+""",  # y/n
    r"(?<=[(\[])\w+(?:,? \w+){1,4}(?=[)\]])",  # (easy, medium or hard)
    r"""(?<=['"(\[])\w{1,12}(?=['")\]])""",  # 'start', or [H]eads
    r"\w+ or \w+",
)
OR = re.compile(r"(?i)or|ou|oder|или|lub")


def guesses(printed: str, names_given: int) -> Iterator[list[str]]:
    """Yield groups of answers to the question that ends some text, the likeliest group first.

    The answers of a group are alternatives, such as X and O. Harder levels come before easier ones.
    """
    lines = [line for line in printed.splitlines() if has_words(line) or DIGIT.search(line)][-NEAR:]
    question = next((line for line in reversed(lines) if has_words(line)), "")
    name = NAMES[names_given % len(NAMES)]
    words, digits = _words_in(question), _digits_in(question)
    is_a_choice = len(digits) > 1 or sum(len(word) <= 3 for word in words) > 1
    if ASKS_A_NAME.search(question) and not is_a_choice:
        yield [name]
    if ASKS_A_MARK.search(question) and not is_a_choice:
        yield ["X", "O"]
    if PAUSES.search(question):
        yield [ENTER]
    menu = [item[1] or item[2] for line in lines if (item := MENU_ITEM.match(line))]
    if three := [option for option in menu if re.search("3 ?[x\u00d7] ?3", _label(option, lines))]:
        yield three
    elif ASKS_A_SIZE.search(question):
        yield ["3"]
    above, levels = _digits_in(" ".join(lines[-3:])), LEVEL.findall(" ".join(lines))
    for offered in digits if len(digits) > 1 else [], words, menu, levels, above:
        ranked = sorted(
            dict.fromkeys(offered), key=lambda option: _rank(option, lines), reverse=True
        )
        for _, alike in groupby(ranked, key=lambda option: _rank(option, lines)[0]):
            yield list(alike)
    yield from (*USUAL, [name], [ENTER])
    yield from ([phrase] for phrase in _shown(lines[-3:]))


def _shown(lines: list[str]) -> list[str]:
    """List whatever else is on the screen: what follows a colon, and each word, capitals first."""
    tails = [tail.strip(" .") for line in lines for tail in line.split(":")[1:] if tail.strip(" .")]
    words = sorted(
        re.findall(r"\w+", " ".join(lines[::-1])), key=lambda word: (not word.isupper(), len(word))
    )
    return list(dict.fromkeys([*tails, *words]))[:MOST_SHOWN]


def squares_offered(printed: str) -> list[str]:
    """Return nine names, if a line lists so many. The first may have other words before it."""
    for line in reversed(printed.splitlines()):
        if len(names := [name.strip(" :.?()[]'") for name in line.split(",")]) == 9:
            return [" ".join(names[0].split()[-len(names[2].split()) :]), *names[1:]]
    return []


def is_offered(answer: str, printed: str) -> bool:
    return bool(answer) and bool(re.search(rf"(?<!\w){re.escape(answer)}(?!\w)", printed))


def _words_in(line: str) -> list[str]:
    """Find the words that a line sets side by side, or in quotes or brackets."""
    for marks in "XO", "xo":
        if set(marks) <= set(re.findall(r"\w+", line)):
            return list(marks)
    for pattern in CHOICES:
        if found := " ".join(re.findall(pattern, line)):
            return [word for word in re.findall(r"\w+", found) if not OR.fullmatch(word)]
    return []


def _digits_in(line: str) -> list[str]:
    """Find the digits that stand alone, with those in any short range."""
    ends = [range(int(low), int(high)) for low, high in RANGE.findall(line)]
    return [*DIGIT.findall(line), *(str(digit) for span in ends if len(span) < 5 for digit in span)]


def _rank(answer: str, lines: list[str]) -> tuple[int, int]:
    """Rate an answer by how hard it sounds, and then by its number."""
    label = _label(answer, lines)
    hardness = next((level for level, words in HARDNESS.items() if words.search(label)), 0)
    return hardness, int(answer) if answer.isdecimal() else 0


def _label(answer: str, lines: list[str]) -> str:
    """Return the words that say what a short answer stands for."""
    if len(answer) > 1:
        return answer
    for line in reversed(lines):
        if (item := MENU_ITEM.match(line)) and answer in item.groups():
            return DIGIT.split(line[item.end() :])[0]
    if not answer.isdecimal():  # the first letter of a word, as in (E)asy
        words = re.findall(r"\w+", re.sub(r"[()\[\]]", "", " ".join(lines[-3:])))
        return " ".join(
            word for word in words if LEVEL.fullmatch(word) and word[0].lower() == answer.lower()
        )
    for line in reversed(lines):
        if answer in (digits := DIGIT.findall(line)) and not RANGE.search(line):
            parts = DIGIT.split(line)
            comes_after = has_words(parts[-1])  # "1 for easy, 2 for hard", not "easy (1), hard (2)"
            return str(parts[digits.index(answer) + comes_after])
    return ""
