"""What a file's name and syntax say of it, before it is run."""

import re
from collections.abc import Sequence
from pathlib import Path

from noughts.bots.source import source_of
from noughts.bots.submission import helpers_of
from noughts.rules.opponents import is_python

USUAL_NAME = "tictactoe"
RUNNER = re.compile(r"runner|test.*|.*_test|setup|conftest", re.IGNORECASE)
VERSION = re.compile(
    r"(?i)(v|version|try|attempt|week|part)[ _-]?\d\d?|[1-9]|old|new|src|first|second"
    r"|.*(backup|copy|draft|final|tictactoe).*"
)
DOCUMENTS = ".txt", ".doc", ".docx", ".odt", ".pages", ".pdf", ".rtf", ".gdoc"
NOBODYS = re.compile(r"(?i)read ?me|requirements|licen[sc]e|notes?|marks|index")


def is_usual(file: Path) -> bool:
    """Tell the file that the course asks for."""
    return is_python(file.name) and file.stem.lower() == USUAL_NAME


def is_a_runner(file: Path) -> bool:
    return is_python(file.name) and bool(RUNNER.fullmatch(file.stem))


def is_a_document(file: Path) -> bool:
    """Tell what a student may have handed in by mistake for a program."""
    return file.suffix.lower() in DOCUMENTS and not NOBODYS.fullmatch(file.stem)


def seems_a_bot(file: Path, function: str) -> bool:
    """Tell whether a file seems to play the game that `function` is for."""
    if not is_python(file.name) or file.is_dir():
        return False
    if not (source := source_of(file)).is_parsed:  # so that its row says what is wrong
        return not is_a_runner(file)
    talks = source.reads_input and not is_a_runner(file)
    plays_3x3 = function == "minimax" and (source.names.get("minimax") or talks)
    return bool(source.names.get("choose") or plays_3x3)


def has_a_function(file: Path) -> bool:
    """Tell a file that can be asked for moves."""
    return source_of(file).gives_moves


def programs_among(files: Sequence[Path]) -> list[Path]:
    """Find those of one student's files that start a game with a person, the likeliest first."""
    sources = {file: source_of(file) for file in files if is_python(file.name)}
    imports = {
        file: {name.rpartition(".")[2] for name in source.imports} - {file.stem}
        for file, source in sources.items()
    }
    plays = {
        file for file, source in sources.items() if source.reads_input or source.draws_a_window
    }
    playing, imported = {file.stem for file in plays}, set[str]().union(*imports.values())
    found = [file for file in sources if file in plays or imports[file] & playing]
    return sorted(
        (file for file in found if file.stem not in imported),
        key=lambda file: (
            sources[file].draws_a_window,
            not is_usual(file),
            file.stem.lower() != "main",
        ),
    )


def stand_alone(files: Sequence[Path]) -> list[Path]:
    """Keep those of some files that neither import another of them, nor are imported."""
    uses = {file: set(helpers_of(file)).intersection(files) for file in files}
    return [
        file for file in files if not uses[file] and not any(file in used for used in uses.values())
    ]


def is_a_starter(file: Path) -> bool:
    """Tell the course's own file, in which the student has not written `minimax`."""
    minimax = source_of(file).names.get("minimax")
    return bool(minimax and minimax.is_unwritten)


def is_a_version(folder: Path) -> bool:
    """Tell a folder that one student might have several of."""
    return bool(VERSION.fullmatch(folder.stem))


def lateness(folder: Path) -> tuple[bool, bool, list[int]]:
    """Rank versions by their names, the last highest."""
    name = folder.name.lower() if is_a_version(folder) else ""
    is_early = re.search("old|draft|backup|copy|first", name)
    return "final" in name, not is_early, [int(number) for number in re.findall(r"\d+", name)]
