"""The normal game's words for what a move does. Five in a row has names of its own for most."""

from noughts.coach.facts import BLOCK, MISSED_WIN, WIN, Coach, Role, Wording
from noughts.games.normal.facts import facts_of

TWO_WAYS = Wording(
    Role.MAKES,
    "makes {count} threats at once, on {lines}",
    played="Well played! {mover} has more than one way to win.",
    advised="Play here to get two ways to win.",
    allowed="Now {mover} can get two ways to win.",
    clue="One move makes two threats at once.",
)
TWO_LINES = Wording(
    Role.MAKES,
    "prepares a fork on each of {lines}",
    played="Well played! {mover} attacks on two lines.",
    advised="Play here to attack on two lines.",
    allowed="Now {mover} can attack on two lines.",
    clue="One move attacks along two lines at once.",
)
PLAIN = {
    "win": WIN,
    "missed win": MISSED_WIN,
    "block": BLOCK._replace(advised="{rival} is about to win. Block it here."),
    "ignored threat": Wording(
        Role.IGNORES, "ignores {rival}'s threat on {lines}", "{rival} needed just one more."
    ),
    "threat": Wording(
        Role.MAKES,
        "threatens {lines}, so {rival} must reply on {squares}",
        played="{mover} needs just one more.",
        advised="Play here, and {rival} has to block.",
        clue="Start with a threat that must be answered.",
    ),
    "fork": TWO_WAYS,
    "open four": TWO_WAYS._replace(
        does="makes two threats at once, at both ends of {lines}",
        clue="One move threatens to win at both ends of a line.",
    ),
    "four and three": TWO_LINES._replace(
        does="threatens to win on {squares}, and prepares a fork as well",
        clue="One move forces a reply, and prepares a second attack.",
    ),
    "open three": Wording(
        Role.MAKES,
        "prepares a fork on {lines}",
        played="{mover} has a line that is open at both ends.",
        advised="Play here to make a line with open ends.",
        clue="Start with a move that prepares two threats on one line.",
    ),
    "double three": TWO_LINES,
    "open two": Wording(Role.PREPARES, "starts to build on {lines}"),
    "blocked open three": Wording(
        Role.STOPS,
        "stops the fork that {rival} had prepared on {lines}",
        played="Good block!",
        advised="{rival} has a line with open ends. Block it here.",
    ),
    "ignored open three": Wording(
        Role.IGNORES, "lets {rival} make a fork on {squares}", "{rival} had a line with open ends."
    ),
    "stopped fork": Wording(
        Role.STOPS,
        "stops {rival} from making two threats at once on {squares}",
        played="Good move! It stops {rival} getting two ways to win.",
        advised="Play here to stop {rival} getting two ways to win.",
    ),
}
THREE_IN_A_ROW = PLAIN | {
    "block": BLOCK,
    "ignored threat": PLAIN["ignored threat"]._replace(played="{rival} had two in a row."),
}
FIVE_IN_A_ROW = PLAIN | {
    kind: PLAIN[kind]._replace(does=does)
    for kind, does in {
        "win": "makes five, on {lines}",
        "block": "blocks {rival}'s four on {lines}",
        "ignored threat": "ignores {rival}'s threat, the four on {lines}",
        "threat": "makes a four, so {rival} must reply on {squares}",
        "fork": "makes a double four, on {lines}",
        "open four": "makes an open four, and {rival} cannot block both ends",
        "four and three": "makes a four and three, so blocking on {squares} leaves an open three",
        "open three": "makes an open three on {lines}",
        "double three": "makes a double three, on {lines}",
        "open two": "prepares an open three on {lines}",
        "blocked open three": "blocks {rival}'s open three on {lines}",
        "ignored open three": "leaves {rival}'s open three on {lines} unanswered",
        "stopped fork": "stops {rival}'s double four on {squares}",
    }.items()
}

COACHES = {3: Coach(facts_of, THREE_IN_A_ROW), 5: Coach(facts_of, FIVE_IN_A_ROW)}
OTHER_LENGTHS = Coach(facts_of, PLAIN)
