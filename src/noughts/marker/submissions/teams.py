"""How Microsoft Teams lays out a class: Submitted files/STUDENT/ASSIGNMENT/Version 2/.

`Working files` lies beside that, with the drafts. The names are translated, so it goes by shape.
"""

import re
from pathlib import Path

from noughts.common.errors import AnswerError
from noughts.common.text import listed, quoted, same_name
from noughts.marker.submissions.course_sites import Download, Student
from noughts.marker.submissions.workspace import contents

VERSION = re.compile(r"[^\W\d]+ (\d+)")

Versions = dict[Path, dict[str, list[Path]]]  # by student and assignment, the last first


def read_teams(folder: Path, assignment: str) -> Download | None:
    """Read the folder of submitted files, or the one above it."""
    if versions := _versions_in(folder):
        return _download(versions, assignment, ())
    inside = _folders_in(folder)
    found = [(path, versions) for path in inside[:3] if (versions := _versions_in(path))]
    if len(found) != 1 or len(inside) != 2:
        return None
    ((submitted, versions),) = found
    drafts = next(path for path in inside if path != submitted)
    known = {student.name for student in versions}
    if known.isdisjoint(student.name for student in _folders_in(drafts)):
        return None
    versions |= {path: {} for path in _folders_in(drafts) if path.name not in known}
    download = _download(versions, assignment, (drafts,))
    return download._replace(strays=[path for path in contents(folder) if path not in inside])


def _download(versions: Versions, assignment: str, drafts: tuple[Path, ...]) -> Download:
    titles = sorted({title for own in versions.values() for title in own})
    chosen = [title for title in titles if not assignment or same_name(title, assignment.strip())]
    if len(chosen) != 1:
        choices = listed([quoted(title) for title in titles])
        raise AnswerError(
            f"Choose one of this download's assignments with --assignment: {choices}."
        )
    own = {path: by_title.get(chosen[0], []) for path, by_title in versions.items()}
    students = [
        Student(path.name, "", tuple(own[path][:1]))
        for path in sorted(own, key=lambda path: path.name)
    ]
    return Download(students, [], (*drafts, *(old for kept in own.values() for old in kept[1:])))


def _versions_in(folder: Path) -> Versions:
    """Return nothing unless all that is three folders down is a version."""
    found: Versions = {}
    for student in contents(folder):
        found[student] = {}
        if not student.is_dir() or contents(student) != _folders_in(student):
            return {}
        for assignment in contents(student):
            order = _numbered(assignment)
            # An assignment may be called Week 1, but then the real versions lie inside that.
            if len(order) < len(contents(assignment)) or any(map(_numbered, order)):
                return {}
            found[student][assignment.name] = sorted(order, key=order.__getitem__, reverse=True)
    titles = [title for own in found.values() for title in own if own[title]]
    is_one_class = len({*titles}) < len(titles) or len(titles) == 1  # they share an assignment
    return found if is_one_class else {}


def _numbered(folder: Path) -> dict[Path, int]:
    names = {path: VERSION.fullmatch(path.name) for path in _folders_in(folder)}
    return {path: int(name[1]) for path, name in names.items() if name}


def _folders_in(folder: Path) -> list[Path]:
    return [path for path in contents(folder) if path.is_dir() and not path.is_symlink()]
