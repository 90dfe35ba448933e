"""Sharing the thinking out, with workers that only note what they are given."""

import asyncio
from typing import NamedTuple

import pytest

from noughts.common import clock
from noughts.common.errors import RefusedError
from noughts.play.session.jobs import Pace
from noughts.screens.browser.server import limits, pools
from tests.screens.browser.server.serving import (
    against_the_expert,
    has_replied,
    thinking_for_ever,
)


class Job(NamedTuple):
    pace: Pace
    person: str
    seconds: float = 1


@pytest.fixture
def share(monkeypatch):
    """Hand in jobs all at once to a lone worker for each pace, and return how they were done."""
    now, begun = [0.0], []

    class Worker:
        is_alive, is_busy = True, False

        def __init__(self, niceness):
            pass

        async def run(self, job, seconds):
            begun.append(job.person)
            await asyncio.sleep(0)
            now[0] += seconds
            return now[0]

    async def hand_in(jobs):
        pool = pools.WorkerPools(outbox=None)
        return await asyncio.gather(
            *(pool.run(it, it.person) for it in jobs), return_exceptions=True
        )

    monkeypatch.setattr(pools, "Worker", Worker)
    monkeypatch.setattr(limits, "WORKERS", 1)
    monkeypatch.setattr(clock, "elapsed", lambda: now[0])
    return lambda jobs: (asyncio.run(hand_in(jobs)), begun)


def test_turns_go_round_by_person_and_a_move_waits_for_no_review(share):
    reviews = [Job(Pace.PATIENT, "eve")] * (limits.JOBS_A_PERSON + 1)
    done, begun = share([*reviews, Job(Pace.PATIENT, "ann"), Job(Pace.LIVE, "bob")])
    assert (
        max(begun.index("bob"), begun.index("ann"))
        < [at for at, it in enumerate(begun) if it == "eve"][1]
    )
    assert [isinstance(it, RefusedError) for it in done].count(True) == 1


def test_a_crowd_gets_shorter_thought_and_no_long_wait(share):
    first, *rest = share([Job(Pace.LIVE, str(number)) for number in range(30)])[0]
    assert first == (1, False)
    assert all(it.hurried and it.result < 2 for it in rest)


def test_the_page_says_when_the_expert_was_hurried(serve, client):
    server = serve("--time", 0.5, WORKERS=1)
    pages = [client(server, server.visitor()) for _ in range(4)]
    for page in pages:
        page.choose("opponent", "expert").choose("board", "15x15-5")
        page.next(when=lambda message: message["game"]["code"] == "15x15-5")
    for page in pages:
        page.send("Play", move="h8")
    assert any("less time" in has_replied(page)["remark"]["text"] for page in pages)


def test_a_job_that_overruns_its_bound_is_stopped(serve, client):
    server = serve("--time", 3600, OVERTIME_SECONDS=-3599.5)
    page = thinking_for_ever(client(server, server.visitor()))
    assert "was stopped" in page.view(lambda view: view["failure"])["failure"]


def test_a_solved_game_does_not_queue_and_those_who_do_are_told(serve, client):
    server = serve("--time", 3600, WORKERS=1)
    thinking_for_ever(client(server, server.visitor()))
    second = (
        client(server, server.visitor()).choose("opponent", "expert").choose("board", "15x15-5")
    )
    second.send("Play", move="h8")
    assert "other people's games" in second.after_move(1)["remark"]["footnote"]
    misere = against_the_expert(client(server, server.visitor()), "misere", "b2")
    assert has_replied(misere)["remark"]["footnote"] == ""
