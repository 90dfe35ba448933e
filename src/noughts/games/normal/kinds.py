"""The kinds of fact in the normal game, each with its plain words."""

from noughts.coach.facts import Kind, Role, Wording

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


class LineFact(Kind):
    THREAT = Wording(
        Role.MAKES,
        "threatens {lines}, so {rival} must reply on {squares}",
        played="{mover} needs just one more.",
        advised="Play here, and {rival} has to block.",
        clue="Start with a threat that must be answered.",
    )
    FORK = TWO_WAYS
    OPEN_FOUR = TWO_WAYS._replace(
        does="makes two threats at once, at both ends of {lines}",
        clue="One move threatens to win at both ends of a line.",
    )
    FOUR_AND_THREE = TWO_LINES._replace(
        does="threatens to win on {squares}, and prepares a fork as well",
        clue="One move forces a reply, and prepares a second attack.",
    )
    OPEN_THREE = Wording(
        Role.MAKES,
        "prepares a fork on {lines}",
        played="{mover} has a line that is open at both ends.",
        advised="Play here to make a line with open ends.",
        clue="Start with a move that prepares two threats on one line.",
    )
    DOUBLE_THREE = TWO_LINES
    OPEN_TWO = Wording(Role.PREPARES, "starts to build on {lines}")
    BLOCKED_OPEN_THREE = Wording(
        Role.STOPS,
        "stops the fork that {rival} had prepared on {lines}",
        played="Good block!",
        advised="{rival} has a line with open ends. Block it here.",
    )
    IGNORED_OPEN_THREE = Wording(
        Role.IGNORES, "lets {rival} make a fork on {squares}", "{rival} had a line with open ends."
    )
    STOPPED_FORK = Wording(
        Role.STOPS,
        "stops {rival} from making two threats at once on {squares}",
        played="Good move! It stops {rival} getting two ways to win.",
        advised="Play here to stop {rival} getting two ways to win.",
    )
