"""All that a program remembers, as bytes that can be compared, and put back.

Plain data and the program's own objects are pickled. Anything else is *kept*, and written as its
number. If that is one of the program's modules, functions or classes, its variables follow.
"""

from __future__ import annotations

import io
import marshal
import pickle
import random
from contextlib import suppress
from enum import Enum
from functools import cached_property, partial
from types import FunctionType, MethodType, ModuleType, SimpleNamespace
from typing import Any

from .faults import is_own_file
from .luck import is_fixed

DATA = set, frozenset, range, complex, dict, list, tuple, MethodType, partial, SimpleNamespace
DATA_MODULES = "collections", "numpy", "array", "fractions", "decimal", "datetime"
DEFAULTS, CELL, STATE = "<defaults>", "<cell>", "<state>"  # no variable has such a name


class Snapshot:
    """A snapshot `is_whole` unless something in it cannot be copied, such as a generator."""

    def __init__(self, modules: list[ModuleType], *extras: object) -> None:
        self.modules, self.is_whole = modules.copy(), True
        self.kept: list[Any] = []
        self._own = {module.__name__ for module in modules}
        self._variables: list[dict[str, Any]] = []
        pickler = _Pickler(self._reduced, file := io.BytesIO())
        try:
            pickler.dump((modules, random._inst, extras))
            for owner in self.kept:
                self._variables.append(self._variables_of(owner))
                pickler.dump(self._variables[-1])
        except Exception:
            self.is_whole = False
        self.data = file.getvalue()

    @cached_property
    def name(self) -> str | None:
        """A digest, which is the same for equal states. None if it is not whole."""
        from hashlib import blake2b

        return blake2b(self.data, digest_size=8).hexdigest() if self.is_whole else None

    @cached_property
    def caches(self) -> list[Any]:
        """The functions that have an `lru_cache`, whose contents are not in a snapshot."""
        return [kept for kept in self.kept if hasattr(type(kept), "cache_clear")]

    def restore(self) -> None:
        unpickler = _Unpickler(io.BytesIO(self.data))
        unpickler.kept = self.kept
        unpickler.load()
        for at, owner in enumerate(self.kept):
            old, self._variables[at] = self._variables_of(owner), unpickler.load()
            _assign(owner, old, self._variables[at])
        vars(self).pop("_glance", None)

    def is_plainly_current(self) -> bool:
        """Tell at a tenth of the cost that nothing has changed, if all is functions and data.

        It must first be asked just after the snapshot was taken or restored.
        """
        with suppress(ValueError):  # some value is not plain
            spaces, copies, values, data = self._glance
            is_same = spaces == copies and not is_fixed(random._inst)
            return bool(data) and is_same and marshal.dumps(values, 2) == data
        return False

    @cached_property
    def _glance(self) -> tuple[list[Any], list[Any], list[Any], bytes]:
        kept = set(map(id, self.kept))
        owners = [owner for owner in self.kept if self._is_own(owner)]
        variables = [item for own in self._variables for item in own.items()]
        values = [value for _, value in variables if id(value) not in kept]
        data = b""
        with suppress(ValueError):
            if self.is_whole and not any(name.startswith((CELL, STATE)) for name, _ in variables):
                data = marshal.dumps(values, 2)
        spaces = list(map(vars, owners))
        return spaces, list(map(dict, spaces)), values, data

    def _is_own(self, value: object) -> bool:
        if isinstance(value, FunctionType):
            return is_own_file(value.__code__.co_filename)
        if isinstance(value, type):
            return value.__module__ in self._own and not issubclass(value, Enum)
        return isinstance(value, ModuleType) and value in self.modules

    def _reduced(self, value: Any) -> Any:
        kind = type(value)
        if isinstance(value, set):  # in an order that takes no draw
            return kind, (sorted(set.__iter__(value), key=repr),)
        is_data = kind.__module__.partition(".")[0] in DATA_MODULES and not callable(value)
        if value is _kept or is_data or isinstance(value, DATA) or self._is_own(kind):
            return NotImplemented
        if hasattr(kind, "__next__") and not isinstance(value, io.IOBase):
            self.is_whole = False
        self.kept.append(value)
        return _kept, (len(self.kept) - 1, getattr(value, "__qualname__", kind.__name__))

    def _variables_of(self, owner: Any) -> dict[str, Any]:
        if isinstance(owner, random.Random):
            return {STATE: owner.getstate()} if is_fixed(owner) else {}
        if not self._is_own(owner):
            return {}
        found = {name: value for name, value in vars(owner).items() if name[:2] != "__"}
        if isinstance(owner, FunctionType):
            if owner.__defaults__ or owner.__kwdefaults__:
                found[DEFAULTS] = owner.__defaults__, owner.__kwdefaults__
            for at, cell in enumerate(owner.__closure__ or ()):
                with suppress(ValueError):  # it is empty
                    found[f"{CELL}{at}"] = cell.cell_contents
        return found


def _assign(owner: Any, old: dict[str, Any], new: dict[str, Any]) -> None:
    for name in old.keys() - new.keys():
        if not name.startswith(CELL):
            delattr(owner, "_is_fixed" if name == STATE else name)
    for name, value in new.items():
        if name == STATE:
            owner.setstate(value)
            owner._is_fixed = True
        elif name == DEFAULTS:
            owner.__defaults__, owner.__kwdefaults__ = value
        elif name.startswith(CELL):
            owner.__closure__[int(name[len(CELL) :])].cell_contents = value
        elif name not in old or old[name] is not value:
            setattr(owner, name, value)


class _Pickler(pickle.Pickler):
    def __init__(self, reduced: Any, file: io.BytesIO) -> None:
        self.reducer_override = reduced  # type: ignore[method-assign]
        super().__init__(file, 4)


class _Unpickler(pickle.Unpickler):
    kept: list[Any]

    def find_class(self, _module: str, _name: str, /) -> Any:
        return lambda number, _: self.kept[number]


def _kept(number: int, name: str) -> None:
    """Stand for a kept object. It is the only name in a snapshot's pickle."""
