"""The one flow behind every front end, which only draws views, sends commands and runs jobs.

Start at `session.Session`. It holds one activity at a time: `Playing` at one screen, `LinkSeat` in
a game between two, `Puzzling`, or `Analysing`. CONTRIBUTING.md has a glossary.
"""
