"""Simulated participants, for trying out a study and its analysis before anyone is recruited.

They enrol, teach, meet in a league and send results by the same code as people do. How long they
go on is an assumption, so nothing can be learned about people from them.
"""

import random
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from game import catalog
from game.league import cards, membership, upkeep
from game.league.vetting import card_of
from game.match import Match
from game.simulation import family
from game.simulation.lesson import Lesson
from game.simulation.trainer import Manner
from game.store import agents, league, studies
from game.store.database import Database, new_id
from game.store.schema import migrations
from game.store.studies import Participant
from game.study import participation, results
from game.study.design import Condition, Design
from game.study.recorder import Recorder, StudySeat
from learners.learner import Progress, unwatched

SITTINGS = 3
USUAL_STEPS = 150  # the median in the control condition
SPREAD = 0.8  # of the logarithm of a participant's steps
STEPS_A_LOOK = 80
OPENS_INBOX = 0.5
# Median training time against the control condition, in Li et al. (2014).
PERSISTENCE: dict[Condition, float] = {
    "control": 1.0,
    "performance": 1.0,
    "passive-social": 3.3,
    "active-social": 2.2,
}


class _Sitting(Lesson):
    seat: StudySeat

    def _new_match(self) -> Match:
        match = super()._new_match()
        match.seat(0, self.seat)
        return match


def simulate(
    design: Design,
    count: int,
    out: Path,
    seed: int = 0,
    effect: bool = True,
    progress: Progress = unwatched,
) -> None:
    """Write `count` results files. Neither the study's folder nor the player's data is touched."""
    with (
        closing(Database(memory=True, execute_plugins=False)) as db,
        TemporaryDirectory() as shared,
    ):
        migrations.apply(db)
        lots, numbers = random.Random(seed), range(1, count + 1)
        everyone = [
            participation.enrol(
                db, new_id(), design, Path(shared), n if design.numbered else None, lots
            )
            for n in numbers
        ]
        rngs = np.random.default_rng(seed).spawn(count)
        courses = [_take_part(db, *pair, effect) for pair in zip(everyone, rngs, strict=True)]
        for number, course in enumerate(courses * SITTINGS, 1):
            next(course)
            progress(number / (count * SITTINGS))
        out.mkdir(parents=True, exist_ok=True)
        for who in everyone:
            found = participation.results_of(db, who)
            cards.write(out / found.file_name, results.encode(found))


def _take_part(
    db: Database, who: Participant, rng: np.random.Generator, effect: bool
) -> Iterator[None]:
    """Yields after each sitting, so that the participants can take turns."""
    usual = USUAL_STEPS * (PERSISTENCE[who.arm.condition] if effect else 1)
    steps = min(max(round(usual * rng.lognormal(0, SPREAD)), SITTINGS), who.design.steps)
    timed = catalog.game(who.design.game).traits.delay is not None
    manner = family.MAZE_MANNER if timed else family.TYPICAL
    manner = replace(manner, reacts=rng.uniform(0.3, 0.9), burst=rng.uniform(1, 2))
    for share in np.array_split(np.arange(steps), SITTINGS):
        _sit(db, who, manner, len(share), rng)
        upkeep.check(db, who.player_id)
        for _ in range(rng.poisson(len(share) / STEPS_A_LOOK) * who.arm.shows.boards):
            league.log_look(db, who.player_id, who.design.game, "everyone")
        if rng.random() < OPENS_INBOX:
            league.open_notices(db, [notice.id for notice in league.notices(db, who.player_id)])
        yield


def _sit(
    db: Database, who: Participant, manner: Manner, steps: int, rng: np.random.Generator
) -> None:
    game, pupil = catalog.game(who.design.game), participation.pupil_of(db, who)
    lineup, earlier = participation.sitting(db, who)
    seed, start = int(rng.integers(2**31)), earlier[-1].time if earlier else 0.0
    lesson = _Sitting(game, pupil.learner, family.expert, manner, seed, lineup.picks)
    keep = partial(studies.keep, db, who.player_id)
    recorder = Recorder(who.design, pupil, earlier, keep, lambda: start + lesson.time)
    lesson.seat, lesson.trainer.pace = (
        StudySeat(recorder, who.arm.misbehaviour, rng),
        who.design.pace,
    )
    lesson.listeners.append(recorder)
    lesson.run(moves=steps)
    pupil.entry.moves += lesson.moves
    pupil.entry.presses += lesson.presses
    agents.save(db, pupil.entry, pupil.version())
    membership.taught(db, who.player_id, card_of(pupil), pupil.entry.id)
