"""What is kept between runs, in one SQLite file. docs/programmers/store.md describes the format.

`store.Store` is the way in. Most other modules each know one table.
"""
