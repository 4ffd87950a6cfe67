"""The default learner: it works out the trainer's timing, taste and, in a small world, route."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from itertools import islice
from typing import Any, Self

import numpy as np

from learners.decision import MODEL, PLAIN, Decision, Traits
from learners.events import Chose, Ended, Event, Moved, Rewarded
from learners.learner import Learner, Opinion
from learners.model import ModelDecision
from learners.nested import dump_nested, load_nested, weights_on_top
from learners.policy import best_options
from learners.practice.polymath import Traveller
from learners.reward.notes import Notes, measured
from learners.reward.places import WAY_IN, Route, Visit
from learners.reward.readings import READINGS, Recent, Shown, expected_readings
from learners.reward.taste import Taste
from learners.saved import numbers, part
from learners.spoken import Spoken

SURE = 2.4  # standard errors; up to one less, if the trainer approves of how it plays
EQUAL_SAY = 4.0  # standard errors at which the presses count for as much as a base does
RESTLESS = 0.5  # while it has no plan, each try of a move in this run takes off so many log odds
TIE_BREAK = 1e-3  # taste only chooses among equally good routes, so it cannot lead in a circle
HABIT = 10  # moves for which one fit stands for its taste, since an undo cannot refit at each
PATIENCE = 15  # presses before it remarks on how it is being taught


class Apprentice(Traveller):
    title = "The apprentice"
    summary = "Works out your timing and your taste, and tells you what it has understood."
    details = (
        "Averages over models of the trainer's delay. Each feature gets an equal vote in its "
        "likelier direction, with spike-and-slab departures. In a small world it also keeps a "
        "verdict for each state and move, and plans the route likeliest to be approved."
    )
    needs = frozenset({PLAIN})

    def __init__(self, traits: Traits, **settings: Any) -> None:
        super().__init__(traits, **settings)
        self.spoken = Spoken(traits)
        self.settled, self.recent = Notes.blank(len(self.spoken.words)), Recent()
        self.praise = self.blame = 0
        self.base: Learner | None = None
        self.spreads = np.zeros(len(self.spoken.words) + 1)
        """How far options have differed in all: by each feature, and then by the base's scores."""
        self._tried: Counter[Visit] = Counter()
        self._habit, self._choices = np.zeros(len(self.spoken.words)), 0
        self._fit: tuple[Notes, Taste] | None = None
        self._route: Route | None = None

    @classmethod
    def building_on(cls, base: Learner) -> Self:
        """One that plays as `base` does, such as a clone, until presses say otherwise."""
        learner = cls(base.traits)
        learner.base = base
        return learner

    # Playing

    def scores(self, decision: Decision) -> np.ndarray:
        own, base = self._scales()
        leaning = self.spoken.features(decision) @ (own * self.taste.weights)
        if self.base:
            leaning = leaning + base * self.base.scores(decision)
        if not isinstance(decision, ModelDecision):
            return leaning
        worth = self._route_for(decision).worth[decision.state]
        return worth + leaning * (TIE_BREAK if self._has_plan(decision) else 1)

    def choose(self, decision: Decision, rng: np.random.Generator) -> int:
        if self.base and not self.notes.moves:
            return self.base.choose(decision, rng)
        return super().choose(decision, rng)

    def explore(self, decision: Decision, rng: np.random.Generator) -> int:
        scores = self.scores(decision)
        if self._tried and not self._has_plan(decision):
            tries = [self._tried[decision.key, option] for option in range(len(scores))]
            scores = scores - RESTLESS * np.array(tries)
        return int(rng.choice(best_options(scores)))

    def seconds(self, decision: Decision, option: int, rng: np.random.Generator) -> float | None:
        return self.base.seconds(decision, option, rng) if self.base else None

    def weights(self) -> Mapping[str, np.ndarray] | None:
        if MODEL in self.traits.abilities:
            return None
        own, base = self._scales()
        return weights_on_top(self.spoken.by_set(own * self.taste.weights), self.base, base)

    # Learning

    def observe(self, event: Event) -> None:
        super().observe(event)
        match event:
            case Chose():
                self._show(event)
            case Moved() if self.recent.moves:
                self._land(self.recent.moves[-1])
            case Rewarded() if event.value:
                self.recent.press(event)
                self.praise += int(event.value > 0)
                self.blame += int(event.value < 0)
                self._reconsider()
            case Ended():
                self._finish(event)

    def _show(self, chose: Chose) -> None:
        decision, option, shown = chose.decision, chose.option, Shown(chose, np.empty(0))
        if option is not None:
            features = self.spoken.features(decision)
            instead = int(self.scores(decision).argmax()) if chose.by_person else option
            shown.rows = measured(features, option, instead, self.spoken.plain)
            # Praise for a clone's moves is no reason to put its own taste in the clone's place.
            shown.habitual = not (chose.by_person or self.base) and self._by_habit(features, option)
        if oldest := self.recent.show(shown):
            self.settled = self.settled.plus([oldest])
        if self.base:
            columns = np.column_stack([self.spoken.features(decision), self.base.scores(decision)])
            self.spreads = self.spreads + columns.std(axis=0)
        if (ends := self.settled.places.ends) and decision.key in ends:
            self._know_ends({key: way for key, way in ends.items() if key != decision.key})

    def _by_habit(self, features: np.ndarray, option: int) -> bool:
        if self._choices % HABIT == 0:
            self._habit = self.taste.weights
        self._choices += 1
        return option in best_options(features @ self._habit)

    def _land(self, shown: Shown) -> None:
        shown.landed, chose = True, shown.chose
        if chose.by_person:
            shown.press(1, np.ones(READINGS))
            self._reconsider()
        elif isinstance(chose.decision, ModelDecision) and chose.option is not None:
            self._tried[chose.decision.key, chose.option] += 1

    def _finish(self, ended: Ended) -> None:
        self._tried.clear()
        self.recent.watch()
        self._reconsider()
        last = [shown.chose for shown in islice(reversed(self.recent.moves), WAY_IN)]
        if ended.won is False or not last or not isinstance(last[0].decision, ModelDecision):
            return
        model = last[0].decision.model
        way_in = [(chose.decision.key, chose.option) for chose in last if chose.option is not None]
        for state in model.successors[last[0].decision.state, last[0].option].ravel():
            if model.ends[state] and model.payoffs[state] > 0:
                self._know_ends({**self.settled.places.ends, model.keys[state]: way_in})

    def _know_ends(self, ends: Mapping[str, Any]) -> None:
        self.settled = replace(self.settled, places=self.settled.places.ending_at(ends))
        self._reconsider()

    # What follows from the notes, worked out when it is next needed

    def _reconsider(self) -> None:
        self._fit = self._route = None

    def _fitted(self) -> tuple[Notes, Taste]:
        if self._fit is None:
            notes, voters = self.settled.plus(self.recent.moves), self.spoken.plain
            self._fit = notes, Taste(notes, voters, expected_readings(self.traits.delay))
        return self._fit

    @property
    def notes(self) -> Notes:
        return self._fitted()[0]

    @property
    def taste(self) -> Taste:
        return self._fitted()[1]

    def _scales(self) -> tuple[float, float]:
        """What its taste and its base count for. The clearer the presses, the more say they get."""
        if not (self.base and self.spreads[-1]):
            return 1.0, 1.0
        odds = float(abs(self.taste.evidence).max() / EQUAL_SAY) ** 3
        features, base = self.spreads[:-1], self.spreads[-1]
        own = np.linalg.norm(features * self.taste.weights) or 1.0
        usual = np.linalg.norm(features) / (1 + odds)
        return float(usual * odds / own), float(usual / base)

    def _route_for(self, decision: ModelDecision) -> Route:
        if self._route is None or self._route.model is not decision.model:
            # From a trainer who uses only one key, silence stands for the other.
            silence = (1 / (1 + self.praise) - 1 / (1 + self.blame)) / 2
            places, readings = self.notes.places, self.taste.readings
            self._route = Route.plan(decision.model, places, readings, silence)
        return self._route

    def _has_plan(self, decision: Decision) -> bool:
        if not isinstance(decision, ModelDecision):
            return False
        return bool(self._route_for(decision).planned[decision.state])

    # Letting the trainer see in

    def credit(self, press: Rewarded) -> list[tuple[Chose, float]]:
        readings = self.taste.readings
        shares = [(shown.chose, float(by @ readings)) for shown, by in self.recent.shares(press)]
        # Slivers are left out, so that the picture shows where a press really went.
        most = max((share for _, share in shares), default=0.0)
        shares = [(chose, share) for chose, share in shares if share > most / 4]
        total = sum(share for _, share in shares)
        return [(chose, share / total) for chose, share in shares]

    def sureness(self, decision: Decision) -> float:
        """How often its best option stays the best, under the other tastes that would fit."""
        scores = self.scores(decision)
        best = best_options(scores)
        if len(best) == len(scores):
            return float(len(scores) == 1)
        if self._has_plan(decision):
            return 1.0 - float(np.exp(np.sort(scores)[-2] - scores.max())) / 2
        doubts = self._scales()[0] * self.taste.doubts()
        doubted = scores + doubts @ self.spoken.features(decision).T
        share, chance = np.isin(doubted.argmax(axis=1), best).mean(), len(best) / len(scores)
        return max(float((share - chance) / (1 - chance)), 0.0)

    def opinions(self) -> list[Opinion]:
        approval = max(self.praise - self.blame, 0) / (self.praise + self.blame + 5)
        support = self.taste.support / (SURE - approval * (self.blame > 0))
        # A liking is shown as smaller while it rests on little.
        likings = self.taste.weights * np.tanh(support.clip(0.25))
        own = self.spoken.opinions(likings, support > 1)
        if self._route and self._route.planned.any():
            own.insert(0, Opinion("getting to where you led it", 1.0, True))
        said = {opinion.words for opinion in own}
        return own + [o for o in (self.base.opinions() if self.base else []) if o.words not in said]

    def remark(self) -> str:
        if self.praise + self.blame < PATIENCE:
            return ""
        if not self.blame:
            return "You have only rewarded so far. It learns faster if you punish bad moves too."
        if not self.praise:
            return "You have only punished so far. It learns faster if you reward good moves too."
        displeased = self.blame > max(PATIENCE, self.praise / 2)
        if displeased and self.taste.count > 4 * PATIENCE and not self._sure_of_anything():
            return (
                "It sees no clear pattern yet. Try judging one thing at a time, at a slower pace."
            )
        return ""

    def _sure_of_anything(self) -> bool:
        return any(opinion.sure for opinion in self.opinions())

    # Saving

    def dump(self) -> dict[str, Any]:
        return {
            **super().dump(),
            **self.settled.plus(self.recent.moves).dump(),
            "presses": [self.praise, self.blame],
            "base": dump_nested(self.base),
            "spreads": self.spreads.tolist(),
        }

    def load(self, state: Mapping[str, Any]) -> None:
        super().load(state)
        self.settled, self.recent = self.settled.loaded(state), Recent()
        self.praise, self.blame = map(int, numbers(state, "presses", (2,), least=0))
        self.base = load_nested(part(state, "base"), self.traits)
        self.spreads = numbers(state, "spreads", self.spreads.shape, least=0)
        self._tried.clear()
        self._choices = 0
        self._reconsider()
        with np.errstate(all="ignore"):
            if not np.isfinite([*self.taste.weights, *self._scales()]).all():
                raise ValueError("its notes are not those of any lesson")
