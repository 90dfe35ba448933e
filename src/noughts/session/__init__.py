"""The one flow behind every front end, which only draws views, sends commands and runs jobs.

Start at `session.Session`. It is made of activities, none of which inherits from another:
`Playing` at one screen, `LinkSeat` in a game between two, `Puzzling`, and `Analysing`.
"""
