"""The results of `match`: for people, or for a spreadsheet."""

from collections import defaultdict
from collections.abc import Sequence

from noughts.common.text import counted, printable
from noughts.marker.submissions.roll import Entry
from noughts.marker.tournament.all_play_all import place_of, ranking, standings
from noughts.marker.tournament.match import MatchResult, Played, Standing
from noughts.rules import Mark
from noughts.rules.game_type import GameType
from noughts.rules.grid import grid_for
from noughts.screens.console.tables import print_csv_header, print_csv_row, table
from noughts.screens.console.terminal import say

SPREADSHEET_HEADER = "student player games wins draws losses forfeits points id"
MOST_CROSSED = 8  # players; with more, a column for each would not fit


def review_command(board: GameType, moves: Sequence[str], first: Mark) -> str:
    typed = " ".join(map(grid_for(board.rules).label, moves))
    words = f'noughts review --moves "{typed}"', board.flags, "--first o" if first == Mark.O else ""
    return " ".join(filter(None, words))


def game_told(players: tuple[str, str], game: Played, board: GameType) -> str:
    """Give one game's result, and the command that reviews it."""
    x, o = printable(players[game.x]), printable(players[1 - game.x])
    result = "a tie" if game.result == "draw" else f"{game.result.upper()} won"
    ending = f"{result}{' by forfeit' if game.forfeit else ''}, {game.first.upper()} first"
    review = f": {review_command(board, game.moves, game.first)}" if game.moves else ""
    return f"{game.number}. {x} (X) against {o} (O): {ending}{review}"


def print_spreadsheet(entries: Sequence[Entry], scores: Sequence[MatchResult]) -> None:
    """Print a row of CSV for each player, the best first."""
    totals = standings(len(entries), scores)
    print_csv_header(SPREADSHEET_HEADER)
    for at in ranking(totals):
        entry, own = entries[at], totals[at]
        counts = own.games, own.wins, own.draws, own.losses, len(own.forfeits)
        print_csv_row([entry.name, entry.given, *map(str, counts), _points(own), entry.id])


def show_scores(labels: Sequence[str], scores: Sequence[MatchResult], board: GameType) -> None:
    """Give the table, each forfeit with its reason, and a lost game of each player to review."""
    players, totals = list(map(printable, labels)), standings(len(labels), scores)
    _show_table(players, totals, scores)
    absent = [player for player, own in zip(players, totals, strict=True) if not own.is_ranked]
    if absent and len(players) > 2:
        print()
        say(f"Not ranked, as they could not play: {', '.join(absent)}.")
    if varied := sum(score.varied for score in scores):
        who = "They" if len(scores) == 1 else counted(varied, "pair")
        print()
        say(f"{who} never varied, so from game 3 on they had seeded openings, with both colours.")
    for player, own in zip(players, totals, strict=True):
        _show_forfeits(player, own.forfeits, numbered=len(scores) == 1)
    if len(players) > MOST_CROSSED:
        print("\n--list gives each game, with the command that reviews it.")
        return
    for player, own in zip(players, totals, strict=True):
        if game := own.loss_to_review:
            what = f"where {player} forfeited" if game.forfeit else f"how {player} lost"
            print(f"\nTo see {what} a game as {'O' if game.result == 'x' else 'X'}:")
            print(f"  {review_command(board, game.moves, game.first)}")


def _points(standing: Standing) -> str:
    return str(standing.points).removesuffix(".0")


def _show_table(
    players: list[str], totals: Sequence[Standing], scores: Sequence[MatchResult]
) -> None:
    """Give each player's totals. Rank more than two, with each pair's score if there is room."""
    header = ["Player", "Wins", "Losses", "Ties"]
    rows: list[list[str | int]] = [
        [player, own.wins, own.losses, own.draws]
        for player, own in zip(players, totals, strict=True)
    ]
    if len(players) == 2 or not any(own.is_ranked for own in totals):
        print(table(header, rows))
        return
    ranked_players = [at for at in ranking(totals) if totals[at].is_ranked]
    places = [place_of(own, totals) for own in totals]
    if len(players) > MOST_CROSSED:
        ranked = [[places[at], *rows[at], _points(totals[at])] for at in ranked_players]
        print(table(["", *header, "Points"], ranked))
        return
    crossed = {
        score.players[:: -1 if side else 1]: f"{own.wins}-{own.losses}"
        for score in scores
        for side, own in enumerate(score.sides)
        if own.games
    }
    ranked = [
        [place, *rows[at], *(crossed.get((at, other), ".") for other in ranked_players)]
        for place, at in enumerate(ranked_players, start=1)
    ]
    print(table(["", *header, *(f"v {place + 1}" for place in range(len(ranked_players)))], ranked))
    say("Under v 1 are the wins and losses against the player in place 1, and so on.", "dim")


def _show_forfeits(player: str, games: Sequence[Played], *, numbered: bool) -> None:
    """Give each fault once, with the first board on which it came up."""
    by_fault = defaultdict(list)
    for game in sorted(
        games, key=lambda lost: not (lost.forfeit and lost.forfeit.where)
    ):  # causes first
        by_fault[game.forfeit and game.forfeit.fault].append(game)
    for own in by_fault.values():
        numbers = [str(game.number) for game in own]
        listing = ", ".join(numbers if len(own) < 9 else [*numbers[:3], "...", numbers[-1]])
        which = f" (no. {listing})" if numbered else ""
        print(f"\n{player} forfeited {counted(len(own), 'game')}{which}:")
        say(str(own[0].forfeit), indent="  ")
