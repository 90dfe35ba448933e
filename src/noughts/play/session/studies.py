"""Finding the saved study for a review, or for the analysis board, and starting a new one."""

from hashlib import sha256

from noughts.common import clock
from noughts.common.errors import StoreError
from noughts.play.formats.study import MOST_BRANCHES, Study
from noughts.play.session.archive import Archive
from noughts.play.session.commands import Look
from noughts.play.store.game_rows import new_token
from noughts.play.store.studies import OF_A_GAME, SavedStudy, stored_text, study_in
from noughts.position import Position
from noughts.rules.record import Record


def new_study(study: Study, before: str | None = None) -> SavedStudy:
    """Start a study on the analysis board. A game with no moves grows as they are made."""
    game = study.game
    number = len(game.moves) if study.at is None else study.at
    grows = not (game.moves or game.resigned)
    return SavedStudy(
        f"board {new_token()}", study, 0, number, grows=grows, before=before, shown=clock.wall()
    )


def study_on_the_board(archive: Archive, name: str | None) -> SavedStudy | None:
    """Return a study by its name, or else the one that was left on the board, if it can be read."""
    saved = study_in(text_of(archive, name))
    return saved._replace(shown=clock.wall()) if saved and name else saved


def text_of(archive: Archive, name: str | None) -> str:
    try:
        return stored_text(archive.store, archive.person, name)
    except StoreError:
        return ""


def empty_board() -> SavedStudy:
    return new_study(Study(Record.begin(Position())))


def study_of(look: Look, archive: Archive) -> tuple[SavedStudy, bool]:
    """Return a game with the branches that were made of it before, and whether there were any."""
    record = look.record
    name = f"moves {sha256(f'{record.start}{record.moves}'.encode()).hexdigest()[:20]}"
    if look.game:
        name = OF_A_GAME + look.game.token
    fresh = new_study(Study(record, at=look.number))._replace(shown=None)
    try:
        saved = study_in(stored_text(archive.store, archive.person, name))
    except StoreError:  # under a name of its own, it cannot replace the one that could not be read
        return fresh, False
    if saved is None:
        return fresh._replace(name=name), False
    return with_the_game(saved, record)._replace(number=fresh.number, grows=fresh.grows), True


def with_the_game(saved: SavedStudy, game: Record) -> SavedStudy:
    """Fit a study to its game, which may have gone on since or have been taken back."""
    lines = saved.study.game.moves, *saved.study.branches
    branches = [line for line in lines if line != game.moves[: len(line)]][-MOST_BRANCHES:]
    return saved._replace(study=Study(game, tuple(branches)), line=0)
