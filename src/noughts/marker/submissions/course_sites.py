"""How Canvas, Moodle, Gradescope, GitHub Classroom and Google Classroom lay out a download."""

import re
from collections import Counter, defaultdict
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from noughts.common.errors import AnswerError
from noughts.common.text import printable
from noughts.marker.submissions.archives import is_archive, without_suffix
from noughts.marker.submissions.bot_files import USUAL_NAME
from noughts.marker.submissions.workspace import Workspace, archive_beside, contents

# doejane_LATE_123_456_tictactoe-1.py, or doejane_123_text.html. An anonymous one has no name.
_AFTER_THE_NAME = (
    r"(?:(?i:late)_)?(?P<id>\d+|anon_[A-Za-z0-9]+)_"
    r"(?:(?P<upload>\d+)_(?P<file>.+)|(?P<page>(?:text|link)\.html))"
)
CANVAS = re.compile(rf"(?:(?P<name>(?!LATE_)[^. ]*?)_)??{_AFTER_THE_NAME}")
CANVAS_GROUP = re.compile(rf"(?P<name>[^. ]*?_\d+)_{_AFTER_THE_NAME}")  # team_1_123_456_bot.py
# What Canvas adds to a name that was uploaded before, and what a browser adds to one downloaded.
CANVAS_COPY = re.compile(r"(?<=[^.])(-\d+)+(?=(\.tar)?\.\w+$)")
BROWSER_COPY = re.compile(r"(?<=[^.])( ?\(\d+\))+(?=(\.tar)?\.\w+$)")
# Jane Doe_123_assignsubmission_file, as a folder or with _tictactoe.py after it.
MOODLE = re.compile(r"(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+(?:_(?P<file>.*))?")
# Jane Doe - starter.py: the copy of a teacher's file that Google Classroom makes for a student.
GOOGLE = re.compile(r"(?P<name>(?:(?! - ).)+) - (?P<file>(?:(?! - ).)+\.\w+)")
GRADESCOPE = "submission_metadata.yml"
END_OF_A_DOCUMENT = re.compile(rb"(?m)^(\.\.\.|---)\r?$")  # Ruby puts it after some long texts
NULLS = "", "~", "null"


class Student(NamedTuple):
    """Somebody, the site's `id` for them, and the folders or archives that hold their work."""

    name: str
    id: str
    places: tuple[Path, ...]


class Download(NamedTuple):
    students: list[Student]
    strays: list[Path]
    set_aside: tuple[Path, ...] = ()  # such as drafts


def read_download(folder: Path, workspace: Workspace) -> Download | None:
    readers = _gradescope, _moodle, _canvas, _github_classroom, _google_classroom
    return next(filter(None, (read(folder, workspace) for read in readers)), None)


def _canvas(folder: Path, workspace: Workspace) -> Download | None:
    """Everybody's files lie side by side. Each student's are gathered under their own names."""
    paths = [archive_beside(path) or path for path in contents(folder)]
    found = _canvas_names(
        {file: workspace.origin(file).name for file in paths if not file.is_dir()}
    )
    uploads = [parsed["upload"] for parsed in found.values() if parsed["upload"]]
    names = {parsed["id"]: parsed["name"] for parsed in found.values()}
    shares_an_id = any(names[parsed["id"]] != parsed["name"] for parsed in found.values())
    if not found or shares_an_id or len(set(uploads)) < len(uploads):
        return None  # the numbers mean something else
    files: dict[tuple[str, str], dict[Path, str]] = defaultdict(dict)
    for path in sorted(found, key=lambda path: int(found[path]["upload"] or 0), reverse=True):
        parsed = found[path]
        student = parsed["name"] or parsed["id"], parsed["id"]
        files[student][path] = _as_a_name(parsed["file"] or parsed["page"])
    students = []
    for who, own in sorted(files.items()):
        newest, *_ = own
        archives = [newest] if is_archive(newest) else []  # its bot comes before the loose files'
        rest = _own_names({path: name for path, name in own.items() if path not in archives})
        students.append(Student(*who, (*archives, *([workspace.gathered(rest)] if rest else []))))
    return Download(students, [path for path in paths if path not in found])


def _canvas_names(names: dict[Path, str]) -> dict[Path, re.Match[str]]:
    """Take Canvas's names apart. Of three numbers, the first may end a group's name."""
    found = {path: parsed for path, name in names.items() if (parsed := CANVAS.fullmatch(name))}
    uploads = Counter(parsed["upload"] for parsed in found.values())
    for path, alone in found.items():
        group = CANVAS_GROUP.fullmatch(names[path])
        if not group or group["id"] != alone["upload"]:
            continue
        if group["page"] or uploads[group["id"]] > 1 or int(group["upload"]) > int(group["id"]):
            found[path] = group
    return found


def _own_names(newest_first: dict[Path, str]) -> dict[str, Path]:
    """Take the numbers of copies off some files' names, as far as that leaves each a name."""
    named: dict[str, Path] = {}
    for path, name in newest_first.items():
        uploaded = CANVAS_COPY.sub("", name)
        plain = BROWSER_COPY.sub("", uploaded)
        is_anothers = plain != uploaded and plain in newest_first.values()
        choices = uploaded if is_anothers else plain, name, path.name
        named[next(choice for choice in choices if choice not in named)] = path
    return named


def _moodle(folder: Path, workspace: Workspace) -> Download | None:
    """A student has a folder for each kind of submission, or else files with that before them."""
    paths = contents(folder)
    found = {
        path: parsed for path in paths if (parsed := MOODLE.fullmatch(workspace.origin(path).name))
    }
    owned: dict[tuple[str, str], list[Path]] = defaultdict(list)
    for path, parsed in found.items():
        owned[parsed["name"], parsed["id"] or ""].append(path)
    students = []
    for who, own in owned.items():
        loose = {_as_a_name(found[file]["file"] or ""): file for file in own if not file.is_dir()}
        places = [*filter(Path.is_dir, own), *([workspace.gathered(loose)] if loose else [])]
        students.append(Student(*who, tuple(places)))
    return Download(students, [path for path in paths if path not in found]) if found else None


def _gradescope(folder: Path, workspace: Workspace) -> Download | None:
    """A file says who made each numbered folder. Each member of a group is given the group's."""
    if not (metadata := folder / GRADESCOPE).is_file():
        return None
    import yaml

    paths = {path.name: path for path in contents(folder) if path != metadata}
    students, claimed = [], set()
    try:
        # These loaders make nothing but text, so an id keeps its leading zeros.
        loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
        entries = yaml.load(END_OF_A_DOCUMENT.sub(b"", metadata.read_bytes()), loader)
        for key in sorted(entries, key=lambda key: (len(key), key), reverse=True):  # newest first
            for person in entries[key][":submitters"]:
                numbers = (person.get(field, "") for field in (":sid", ":email"))
                number = next((text for text in numbers if text.lower() not in NULLS), "")
                places = (paths[key],) if key in paths else ()
                students.append(Student(person[":name"].strip(), number.strip(), places))
                claimed.add(key)
    except (yaml.YAMLError, AttributeError, KeyError, TypeError):
        name = printable(str(workspace.origin(metadata)))
        raise AnswerError(f"{name} does not list the :submitters, as Gradescope's does.") from None
    students.sort(key=lambda student: student.name.casefold())
    return Download(students, [path for name, path in paths.items() if name not in claimed])


def _github_classroom(folder: Path, _workspace: Workspace) -> Download | None:
    """ASSIGNMENT-submissions holds repositories called ASSIGNMENT-LOGIN. It may be renamed."""
    paths = contents(folder)
    clones = [path for path in paths if path.is_dir() or is_archive(path)]
    prefix = folder.absolute().name.removesuffix("submissions")
    if not (prefix.endswith("-") and any(path.name.startswith(prefix) for path in clones)):
        if len(clones) < 2 or not all(_is_a_repository(path) for path in clones):
            return None
        words = zip(*(path.name.split("-")[:-1] for path in clones), strict=False)
        prefix = "".join(
            f"{same[0]}-" for same in takewhile(lambda column: len(set(column)) == 1, words)
        )
    logins = {
        path: without_suffix(path.name.removeprefix(prefix))
        for path in clones
        if prefix and path.name.startswith(prefix)
    }
    students = [Student(login, login, (path,)) for path, login in logins.items()]
    return Download(students, [path for path in paths if path not in logins]) if logins else None


def _google_classroom(folder: Path, workspace: Workspace) -> Download | None:
    """Several students have a file of one title, each after their own name."""
    paths = contents(folder)
    names = {path: workspace.origin(path).name for path in paths if not path.is_dir()}
    found = {path: parts for path, name in names.items() if (parts := GOOGLE.fullmatch(name))}
    owned: dict[str, dict[Path, str]] = defaultdict(dict)
    for path in sorted(found, key=lambda path: (len(names[path]), names[path]), reverse=True):
        owned[found[path]["name"]][path] = _as_a_name(found[path]["file"])
    titles = Counter(name.partition(".")[0] for own in owned.values() for name in {*own.values()})
    del titles["Copy"]  # as Windows names one
    if len(owned) < 2 or max(titles.values(), default=0) < 2 or USUAL_NAME in map(str.lower, owned):
        return None
    students = [
        Student(name, "", (workspace.gathered(_own_names(own)),))
        for name, own in sorted(owned.items())
    ]
    return Download(students, [path for path in paths if path not in found])


def _is_a_repository(folder: Path) -> bool:
    """Tell a clone, even if it has lost its history."""
    return (folder / ".git").exists() or (folder / ".github").exists()


def _as_a_name(text: str) -> str:
    """Make what is left of a file's name fit to be one."""
    return text.lstrip(".") or "file"
