"""The results of `match`, for people."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations

from noughts.console.tables import table
from noughts.console.terminal import say
from noughts.game_type import GameType
from noughts.grid import grid_for
from noughts.referee.match import Played, Score
from noughts.text import counted, printable


def show_game(players: tuple[str, str], game: Played, board: GameType) -> None:
    """Give one game in a line."""
    x, o = printable(players[game.x]), printable(players[1 - game.x])
    result = "a tie" if game.result == "draw" else f"{game.result.upper()} won"
    ending = f"{result}{' by forfeit' if game.forfeit else ''}, {game.first.upper()} first"
    print(f"{game.number}. {x} (X) against {o} (O): {ending}: {_moves(game, board)}")


def show_scores(players: Sequence[str], scores: Sequence[Score], board: GameType) -> None:
    """Give the table, each forfeit with its reason, and a lost game of each player to review."""
    # For each player, its score and its side in the match against each other player.
    matches: list[dict[int, tuple[Score, int]]] = [{} for _ in players]
    for (one, two), score in zip(combinations(range(len(players)), 2), scores, strict=True):
        matches[one][two], matches[two][one] = (score, 0), (score, 1)
    _show_table(players, matches)
    for player, own in zip(map(printable, players), matches, strict=True):
        forfeits = [game for score, side in own.values() for game in score.forfeits(side)]
        _show_forfeits(player, forfeits, numbered=len(scores) == 1)
    for player, own in zip(map(printable, players), matches, strict=True):
        losses = [game for score, side in own.values() for game in score.losses(side) if game.moves]
        if losses:
            game = min(losses, key=lambda game: (bool(game.forfeit), len(game.moves)))
            what = f"where {player} forfeited" if game.forfeit else f"how {player} lost"
            print(f"\nTo see {what} a game as {'O' if game.result == 'x' else 'X'}:")
            print(f"  {_review_command(game, board)}")


def _show_table(players: Sequence[str], matches: list[dict[int, tuple[Score, int]]]) -> None:
    """Give each player's totals. With more than two, rank them, and add each pair's score."""
    totals = [
        [
            sum(column)
            for column in zip(*(score.totals(side) for score, side in own.values()), strict=True)
        ]
        for own in matches
    ]
    header = ["Player", "Wins", "Losses", "Ties"]
    if len(players) == 2:
        print(table(header, [[printable(players[at]), *totals[at]] for at in (0, 1)]))
        return
    ranking = sorted(range(len(players)), key=lambda at: totals[at][1] - totals[at][0])
    rows: list[list[str | int]] = []
    for place, at in enumerate(ranking, start=1):
        pairs = [matches[at].get(other) for other in ranking]
        each = ["{}-{}".format(*pair[0].totals(pair[1])) if pair else "." for pair in pairs]
        rows.append([place, printable(players[at]), *totals[at], *each])
    print(table(["", *header, *(f"v {place + 1}" for place in range(len(players)))], rows))
    say("Under v 1 are the wins and losses against the player in place 1, and so on.", "dim")


def _show_forfeits(player: str, games: Sequence[Played], *, numbered: bool) -> None:
    """Give each fault once, with the first board on which it came up."""
    by_fault = defaultdict(list)
    for game in games:
        by_fault[game.forfeit and game.forfeit.fault].append(game)
    for own in by_fault.values():
        numbers = [str(game.number) for game in own]
        listing = ", ".join(numbers if len(own) < 9 else [*numbers[:3], "...", numbers[-1]])
        which = f" (no. {listing})" if numbered else ""
        print(f"\n{player} forfeited {counted(len(own), 'game')}{which}:")
        say(str(own[0].forfeit), indent="  ")


def _moves(game: Played, board: GameType) -> str:
    """Write a game's moves as they are typed."""
    return " ".join(map(grid_for(board.rules).label, game.moves))


def _review_command(game: Played, board: GameType) -> str:
    """Write the command that reviews a game."""
    flags = f" --variant {board.variant}"
    if board.is_normal:
        flags = "" if board == GameType() else " --board {}x{} --line {}".format(*board.rules)
    first = " --first o" if game.first == "o" else ""
    return f'noughts review --moves "{_moves(game, board)}"{flags}{first}'
