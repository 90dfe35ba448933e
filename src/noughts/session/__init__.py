"""The one flow behind every front end. A front end draws views, sends commands and runs jobs.

    session.apply(seat, Play("b2"))   # or refuses, with a reason fit to show
    session.view(seat)                # all that a screen shows, as plain data
    job = session.pending()           # slow work, to run here, in a thread or in another process
    session.finish(job, result)       # dropped if the game has moved on

`play.Session` is a series of games at one screen, `link.LinkSession` one between two screens, and
`puzzles.PuzzleSession` a run of puzzles.
"""
