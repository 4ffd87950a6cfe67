import numpy as np

from learners.decision import PLAIN
from learners.learner import Learner
from learners.reward.credit import Timeline


class Magpie(Learner):
    title, summary = "Magpie", "Collects whatever made a praised move stand out."
    details = "Adds up each label times how far the move's features lay from the mean."
    needs = frozenset({PLAIN})

    def __init__(self, traits, **settings):
        super().__init__(traits, **settings)
        self.timeline, self.likes = Timeline(traits.delay), np.zeros(len(traits.features[PLAIN]))

    def scores(self, decision):
        return decision.features(PLAIN) @ self.likes

    def observe(self, event):
        for step in self.timeline.observe(event):  # each move, once its presses are in
            if (option := step.chose.option) is not None:
                rows = step.chose.decision.features(PLAIN)
                self.likes += step.label * (rows[option] - rows.mean(0)) / (rows.var(0) + 1)

    def dump(self):
        return {"likes": self.likes.tolist()}

    def load(self, state):
        self.likes = np.asarray_chkfinite(state["likes"], float).reshape(self.likes.shape)
