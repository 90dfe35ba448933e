"""The games, a folder each. Nothing imports one by name: `GameType` finds it.

A folder's `__init__.py` has its `GameType`, which loads the rest when that is first needed. The
normal game's rules and solvers are the library's own `Position` and `engine`.
"""
