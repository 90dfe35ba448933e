"""Ultimate beside OpenSpiel: the same rules, and the expert against its compiled MCTSBot."""

import resource
from concurrent.futures import ProcessPoolExecutor
from random import Random
from time import perf_counter

import pyspiel

from noughts import Mark, Position, expert
from noughts.games.ultimate.position import CELLS, GRID, PLACES

GAME = pyspiel.load_game("ultimate_tic_tac_toe")
RESULTS = {1: "x", -1: "o", 0: "draw"}
SECONDS = 0.5


def is_free(state: pyspiel.State) -> bool:
    """Tell whether OpenSpiel asks for a board. There, a free move is two actions."""
    return state.action_to_string(state.legal_actions()[0]).startswith("Choose")


def legal_moves(state: pyspiel.State, target: int) -> set[str]:
    """Name the cells that OpenSpiel allows."""
    if state.is_terminal():
        return set()
    if not is_free(state):
        return {GRID.names[CELLS[target][square]] for square in state.legal_actions()}
    return {move for at in state.legal_actions() for move in legal_moves(state.child(at), at)}


def tell(state: pyspiel.State, move: str) -> int:
    """Make a move there, and return its square."""
    board, square = PLACES[GRID.cells[move]]
    if is_free(state):
        state.apply_action(board)
    state.apply_action(square)
    return square


def compare_rules(games: int) -> None:
    """Play random games in both, comparing the legal moves at each turn and the result."""
    rng, positions = Random(0), 0
    for _ in range(games):
        position, state, target = Position.parse("ultimate"), GAME.new_initial_state(), 0
        while position.moves:
            assert set(position.moves) == legal_moves(state, target), position
            position, positions = position.play(move := rng.choice(position.moves)), positions + 1
            target = tell(state, move)
        assert state.is_terminal(), position
        assert position.status == RESULTS[round(state.returns()[0])], position
    print(f"the rules agree in {games:,} random games, of {positions:,} positions")


def one_game(number: int, seconds: float = SECONDS) -> tuple[float, float]:
    """Return the expert's score, and its slowest move. The bot has that time for each action."""
    bot = pyspiel.MCTSBot(
        GAME,
        pyspiel.RandomRolloutEvaluator(1, number),
        uct_c=2**0.5,
        max_simulations=10**9,
        max_memory_mb=1000,
        solve=True,
        seed=number,
        verbose=False,
        max_wall_clock_time=seconds,
    )
    position, state, target = Position.parse("ultimate"), GAME.new_initial_state(), 0
    ours, slowest = list(Mark)[number % 2], 0.0
    while position.moves:
        if position.turn == ours:
            start = perf_counter()
            move = expert(position, seconds=seconds)
            slowest = max(slowest, perf_counter() - start)
        else:
            chosen = state.child(target := bot.step(state)) if is_free(state) else state
            move = GRID.names[CELLS[target][bot.step(chosen)]]
        position, target = position.play(move), tell(state, move)
    return 0.5 if position.winner is None else float(position.winner == ours), slowest


def run(full: bool) -> None:
    """A full run plays 100 games, two at a time."""
    compare_rules(3000)
    with ProcessPoolExecutor(2) as pool:
        scores, slowest = zip(*pool.map(one_game, range(100 if full else 6)), strict=True)
    won, drawn, lost = (scores.count(score) for score in (1, 0.5, 0))
    memory = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1000
    print(
        f"at {SECONDS} s: {won} won, {drawn} drawn, {lost} lost, {sum(scores) / len(scores):.1%};"
        f" slowest move {max(slowest):.2f} s; {memory:.0f} MB with the bot's"
    )
