"""How the trainer has felt lately, and what that adds to their verdicts on single moves."""

from typing import NamedTuple, Self

LATELY, LONG_AGO = 20, 100  # verdicts
FED_UP = -0.55  # the mean verdict when nearly every move is blamed
PLEASED = 0.3  # the approval at which two verdicts in three are praise
CONTENTMENT = 1.5  # average options that stand in for a move, by approval past that
LET_DOWN = 0.6  # a fall in approval that is too deep for chance
FORGETTING = 0.3  # the share of the notes that a verdict wipes out, by a fall past that


class Mood(NamedTuple):
    """Each runs from -1 to 1."""

    overall: float = 0.0
    """The mean verdict on all moves, with silence as 0."""
    approval: float = 0.0
    """The mean of the verdicts that were given on the agent's habits."""
    peak: float = 0.0
    """The most approval, fading slowly."""

    def after(self, said: float, heard: float, habitual: bool) -> Self:
        overall = self.overall + (said - self.overall) / LATELY
        approval = self.approval + habitual * (said - heard * self.approval) / LATELY
        peak = self.peak * (1 - habitual * heard / LONG_AGO)
        return type(self)(overall, approval, max(peak, approval))

    @property
    def despair(self) -> float:
        return max(FED_UP - self.overall, 0.0)

    @property
    def contentment(self) -> float:
        return CONTENTMENT * max(self.approval - PLEASED, 0.0)

    @property
    def change_of_mind(self) -> float:
        """One who blames the very habits that they used to praise now wants something else."""
        return FORGETTING * max(min(self.peak - self.approval - LET_DOWN, self.peak), 0.0)
