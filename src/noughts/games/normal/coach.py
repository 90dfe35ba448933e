"""The normal game's words for each length of line. Five in a row has names of its own for most."""

from noughts.coach.facts import Coach, Kind, Shared, Wording
from noughts.games.normal.facts import facts_of
from noughts.games.normal.kinds import LineFact

LONGER_LINES: dict[Kind, Wording] = {
    Shared.BLOCK: Shared.BLOCK.value._replace(advised="{rival} is about to win. Block it here."),
    Shared.IGNORED_THREAT: Shared.IGNORED_THREAT.value._replace(
        played="{rival} needed just one more."
    ),
}
FIVE_IN_A_ROW = LONGER_LINES | {
    kind: LONGER_LINES.get(kind, kind.value)._replace(does=does)
    for kind, does in {
        Shared.WIN: "makes five, on {lines}",
        Shared.BLOCK: "blocks {rival}'s four on {lines}",
        Shared.IGNORED_THREAT: "ignores {rival}'s threat, the four on {lines}",
        LineFact.THREAT: "makes a four, so {rival} must reply on {squares}",
        LineFact.FORK: "makes a double four, on {lines}",
        LineFact.OPEN_FOUR: "makes an open four, and {rival} cannot block both ends",
        LineFact.FOUR_AND_THREE: (
            "makes a four and three, so blocking on {squares} leaves an open three"
        ),
        LineFact.OPEN_THREE: "makes an open three on {lines}",
        LineFact.DOUBLE_THREE: "makes a double three, on {lines}",
        LineFact.OPEN_TWO: "prepares an open three on {lines}",
        LineFact.BLOCKED_OPEN_THREE: "blocks {rival}'s open three on {lines}",
        LineFact.IGNORED_OPEN_THREE: "leaves {rival}'s open three on {lines} unanswered",
        LineFact.STOPPED_FORK: "stops {rival}'s double four on {squares}",
    }.items()
}

COACHES = {3: Coach(facts_of), 5: Coach(facts_of, FIVE_IN_A_ROW)}
OTHER_LENGTHS = Coach(facts_of, LONGER_LINES)
