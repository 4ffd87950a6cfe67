"""Measuring a stream of examples, in little memory."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np

from learners.decision import RICH
from learners.imitation.choices import Choices
from learners.imitation.network import Network
from learners.learner import Example

AT_ONCE = 32  # decisions: their rows stay in the processor's cache
FEWEST_KEPT, MOST_KEPT = 1000, 2000


@dataclass(frozen=True)
class Gathered:
    choices: Choices
    """Thinned to the options that are worth comparing."""
    sample: list[Example]
    """Some of them, kept whole."""


def gather(
    examples: Iterable[Example], guide: Network, rng: np.random.Generator, of_late: bool = True
) -> Gathered:
    """`guide` says which options are plausible. Moves that were not options are passed over.

    The sample is from the latest quarter if `of_late`, and otherwise from all through.
    """
    parts, seen, stride = [], 0, 1
    sample: list[Example] = []
    for chunk in _chunks(example for example in examples if example.option is not None):
        tables = [example.decision.features(RICH) for example in chunk]
        choices = Choices.of(tables, [example.option or 0 for example in chunk])
        parts.append(choices.thinned(guide.scores(choices.rows), rng))
        sample += chunk[-seen % stride :: stride]
        seen += len(chunk)
        if of_late:
            sample = sample[-min(max(seen // 4, FEWEST_KEPT), MOST_KEPT) :]
        elif len(sample) > MOST_KEPT:
            sample, stride = sample[::2], stride * 2
    if not parts:
        raise ValueError("no example is of a move that was on offer")
    return Gathered(Choices.joined(parts), sample)


def _chunks(examples: Iterator[Example]) -> Iterator[list[Example]]:
    while chunk := list(islice(examples, AT_ONCE)):
        yield chunk
