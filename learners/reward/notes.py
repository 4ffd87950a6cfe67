"""All that is kept of a lesson: a few fading sums, whose size does not grow with its length."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np

from learners.model import ModelDecision
from learners.reward.mood import LONG_AGO, Mood
from learners.reward.places import Places
from learners.reward.readings import READINGS, Shown, verdicts
from learners.saved import numbers

MEMORY = 400  # moves; older verdicts fade, so that a trainer can change their mind
SILENCE = 0.3  # a move that got no press counts this much, as neither good nor bad
SATURATION = 6.0  # people react to a disaster much as they do to a plain mistake
FEW_OPTIONS = 8

SUMS = ("judged", "passed_over", "seen")
AS_IT_WAS, PLAYED, AVERAGE, INSTEAD = range(4)  # the rows of `measured`


def measured(features: np.ndarray, option: int, instead: int, voters: int) -> np.ndarray:
    """A move's features; then the excess of it, of the average option and of one played `instead`.

    Excess is measured from the least on offer, because a trainer does not blame a move for a mess
    that every option would have left. Among many options the very least is a freak, and is passed
    over. Quirks, which follow the `voters`, are as often missed as blamed: they go by the average.
    """
    usual = np.sort(features, axis=0)[int(len(features) > FEW_OPTIONS)]
    usual[voters:] = features[:, voters:].mean(axis=0)
    excess = SATURATION * np.tanh((features - usual) / SATURATION)
    return np.array([features[option], excess[option], excess.mean(axis=0), excess[instead]])


def products(columns: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Weighted sums of the products of every two columns, after a column of ones."""
    rows = np.concatenate([np.ones_like(columns[..., :1]), columns], axis=-1)
    return (rows * weights[..., None]).swapaxes(-1, -2) @ rows


@dataclass(frozen=True)
class Notes:
    judged: np.ndarray
    """Under each reading, `products` of the moves' excess features and then their verdicts."""
    passed_over: np.ndarray
    """The same of average options, which stand in as neither good nor bad.

    The very first press has nothing else to be compared with, nor has the same verdict on every
    move. Without them, an agent that makes no more mistakes would lose the reasons for its taste.
    """
    seen: np.ndarray
    """`products` of the features as they were. It knows nothing of the presses."""
    places: Places = field(default_factory=Places)
    mood: Mood = field(default_factory=Mood)

    @classmethod
    def blank(cls, features: int) -> Self:
        judged = np.zeros((READINGS, features + 2, features + 2))
        return cls(judged, judged[0], np.zeros((features + 1,) * 2))

    @property
    def moves(self) -> float:
        return float(self.seen[0, 0])

    def plus(self, moves: Sequence[Shown]) -> Self:
        """These notes with more moves in them, oldest first."""
        if not (moves := [shown for shown in moves if shown.watched and len(shown.rows)]):
            return self
        rows = np.array([shown.rows for shown in moves])
        said, heard = verdicts(np.array([shown.pressed for shown in moves]))
        mood, stand_ins, lost = self._moods(moves, said.mean(axis=1), heard.mean(axis=1))
        fading = _fading(1 / MEMORY + lost)
        kept, fresh = fading[0], fading[1:, None]
        weights = heard + SILENCE * (1 - heard)
        judged = _judged(rows[:, PLAYED], said / weights, fresh * weights)
        # A person's move is better than the average, and than what the agent would have played.
        shown_how = np.array([[shown.chose.by_person] for shown in moves])
        judged += _judged(rows[:, AVERAGE], -said, fresh * heard * shown_how)
        differs = (rows[:, INSTEAD] != rows[:, PLAYED]).any(axis=1, keepdims=True)
        judged += _judged(rows[:, INSTEAD], -said, fresh * heard * differs)
        stand_ins[0] += not self.moves
        sooner = _fading(heard.mean(axis=1) / LONG_AGO + lost)
        neutral = np.column_stack([rows[:, AVERAGE], np.zeros(len(moves))])
        return replace(
            self,
            judged=kept * self.judged + judged,
            passed_over=sooner[0] * self.passed_over + products(neutral, sooner[1:] * stand_ins),
            seen=kept * self.seen + products(rows[:, AS_IT_WAS], fresh[:, 0]),
            places=self._places_plus(moves, said, heard),
            mood=mood,
        )

    def _moods(
        self, moves: Sequence[Shown], said: np.ndarray, heard: np.ndarray
    ) -> tuple[Mood, np.ndarray, np.ndarray]:
        """The last mood; and by move, the weight of a stand-in and the share of the notes lost."""
        mood, effects = self.mood, []
        for shown, verdict, fully in zip(moves, said.tolist(), heard.tolist(), strict=True):
            mood = mood.after(verdict, fully, shown.habitual)
            stand_in = mood.despair + shown.habitual * mood.contentment
            effects.append((stand_in, shown.habitual * mood.change_of_mind))
        stand_ins, lost = heard * np.transpose(effects)
        return mood, stand_ins, lost

    def _places_plus(self, moves: Sequence[Shown], said: np.ndarray, heard: np.ndarray) -> Places:
        if not isinstance(moves[0].chose.decision, ModelDecision):
            return self.places
        return self.places.plus([shown.chose for shown in moves], np.stack([said, 1 - heard], 1))

    def dump(self) -> dict[str, Any]:
        sums = {name: getattr(self, name).tolist() for name in SUMS}
        return {**sums, "mood": list(self.mood), **self.places.dump()}

    def loaded(self, state: Mapping[str, Any]) -> Self:
        """The notes in a dump, which must be of the same features as these."""
        sums = {name: numbers(state, name, getattr(self, name).shape) for name in SUMS}
        mood = Mood(*numbers(state, "mood", (len(self.mood),)).clip(-1, 1).tolist())
        return type(self)(**sums, places=Places.loaded(state), mood=mood)

    def __deepcopy__(self, memo: object) -> Self:
        return self


def _fading(losses: np.ndarray) -> np.ndarray:
    """What is left of the old sums, and then of each move, after each move's loss in turn."""
    return np.cumprod([1.0, *(1 - losses[::-1])])[::-1]


def _judged(excess: np.ndarray, said: np.ndarray, weights: np.ndarray) -> np.ndarray:
    columns = np.empty((READINGS, len(excess), excess.shape[1] + 1))
    columns[..., :-1], columns[..., -1] = excess, said.T
    return products(columns, weights.T)
