"""Write the page's types from Python's own classes, for tsc to hold the page to them."""

import json
import sys
from enum import Enum
from pathlib import Path
from types import NoneType, UnionType
from typing import Literal, Union, get_args, get_origin, get_type_hints

from noughts.position import Position
from noughts.screens.browser.page.messages import Answer, Drawing, Message
from noughts.screens.browser.page.requests import Request
from noughts.screens.browser.static_site.checker import BotMove, RunSoFar
from noughts.screens.browser.static_site.classroom import Results, Roll, SavedFile, StudentRow

PLAIN = {str: "string", int: "number", float: "number", bool: "boolean", NoneType: "null"}
declared: dict[str, str] = {}


def written(kind) -> str:
    """Write a type as TypeScript does, declaring each class that it mentions."""
    origin, parts = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType):
        return f"({' | '.join(map(written, parts))})"
    if origin is Literal:
        return f"({' | '.join(map(json.dumps, parts))})"
    if origin is list or (origin is tuple and parts[-1] is ...):
        return f"{written(parts[0])}[]"
    if origin is tuple:
        return f"[{', '.join(map(written, parts))}]"
    if origin is dict:
        return f"Record<{written(parts[0])}, {written(parts[1])}>"
    if kind in PLAIN:
        return PLAIN[kind]
    kind = Drawing if kind is Position else kind
    if issubclass(kind, Enum):
        declared[kind.__name__] = " | ".join(json.dumps(member.value) for member in kind)
    elif kind.__name__ not in declared:
        declared[kind.__name__] = fields_of(kind)
    return kind.__name__


def fields_of(kind) -> str:
    """Write a message's class, or a request's, which is named in its field `do`."""
    fields = [f"{name}: {written(hint)}" for name, hint in get_type_hints(kind).items()]
    if kind in get_args(Request):
        fields.insert(0, f'do: "{kind.__name__}"')
    return f"{{ {'; '.join(fields)} }}"


written(BotMove | RunSoFar | Results | Roll | SavedFile | StudentRow)
declared |= {"Answer": written(Answer), "Message": written(Message), "Request": written(Request)}
target = Path(sys.argv[1])
target.parent.mkdir(exist_ok=True)
target.write_text("".join(f"export type {name} = {text};\n" for name, text in declared.items()))
