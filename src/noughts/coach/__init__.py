"""The coach. `facts`, `hints`, `review` and `puzzles` find what is true, as data with its cells.

`words`, `values` and `notes` alone turn that into English, and front ends draw it.
"""
