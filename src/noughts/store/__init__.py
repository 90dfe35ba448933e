"""What is kept between runs, in one SQLite file. docs/saved-games.md describes the format.

`store.Store` is the way in. `games`, `rooms` and `levels` each know one table.
"""
