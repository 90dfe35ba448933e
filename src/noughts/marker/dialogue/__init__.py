"""Checking a console program by playing it, as a person would.

`program` runs it. `boards` reads what it prints, and `offers` what a question will take. `controls`
learns how to move, `openings` gets past the first questions, and `games` plays every game.
"""
