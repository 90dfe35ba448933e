"""Sessions with no front end, no thread and no waiting: jobs are run, or not, by hand."""

import pickle
from random import Random

from noughts import Mark
from noughts.coach.words import BY_NUMBER
from noughts.play.session.activity import Context
from noughts.play.session.archive import Archive
from noughts.play.session.choosing import chosen
from noughts.play.session.commands import Action, NewGame, Play
from noughts.play.session.jobs import JobRunner
from noughts.play.session.playing import Playing
from noughts.play.session.puzzling import Puzzling
from noughts.play.session.series import Series
from noughts.play.session.session import Session
from noughts.play.settings import Choices, Settings
from noughts.rules.opponents import Friend, read_opponent
from noughts.rules.record import Seats

X_WINS, TIE = "1 4 2 5 3", "1 5 9 2 8 7 3 6 4"
ANN = Settings(seats=Seats("Ann", Mark.X, Friend.HERE, "Bob"))


def context_for(store, seed=0, words=BY_NUMBER, **archive):
    return Context(Archive(store, **archive), Random(seed), words)


def start(store, opponent="human", starter="me", context=None, **choices):
    """Open a session in which Ann plays X."""
    context = context or context_for(store)
    settings = chosen(ANN, Choices(opponent=read_opponent(opponent), **choices))
    series = Series(settings, context.archive, context.rng, NewGame(starter))
    return Session(Playing(series, context), context)


def result_of(task):
    """Do a job, sending it and its result through a pickle as a server would."""
    outcome = JobRunner().run(pickle.loads(pickle.dumps(task.job)))
    if isinstance(outcome, Exception):
        raise outcome
    return pickle.loads(pickle.dumps(outcome))


def work(session):
    session.refresh()
    while task := session.task():
        session.finish(task, result_of(task))
    return session.view()


def do(session, command):
    session.apply(command)
    return work(session)


def own_puzzles(store, practise=None):
    context = context_for(store)
    session = Session(Puzzling(None, context, mine=True), context)
    if practise:
        session.apply(practise)
    work(session)
    return session


def practised(store, reviewing):
    """Press Practise in a review, and return the puzzles that it leads to."""
    return own_puzzles(store, reviewing.apply(Action.PRACTISE))


def play(session, moves):
    for move in moves.split():
        session.apply(Play(move))
    return session.view()


def score(view):
    return [side.wins for side in view.part.sides] + [view.part.ties]


def saved(store):
    """The owner's games as the file has them, oldest first."""
    return [game.record for game in Archive(store).recent(100)[::-1]]
