"""A clone's report card: how well it knows its owner, and what it has noticed about them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import fmean

import numpy as np

from game import catalog
from game.cloning.examples import cut, examples, latest, own_moves
from game.cloning.fitting import part, prior
from game.cloning.periods import Period
from game.definition import Game
from game.record import Record
from game.store import games, players
from game.store.database import Database
from learners.decision import EXPERT, RICH
from learners.imitation.clone import Clone
from learners.imitation.style import Style
from learners.learner import Example, Opinion, Progress, unwatched
from learners.policy import Policy, Weighted, best_options

MOST_TESTED = 1500  # moves
STYLE_MOVES = 600  # of each player's latest
MOST_OTHERS = 12  # of the players who played last
SHORTEST_LESSON = 20  # moves
HALVINGS = 5


@dataclass
class Report:
    moves: int
    games: int
    needed: int = 0
    """More moves, before there can be a clone. If any are, the rest is blank."""
    tested: int = 0
    whole_games: bool = True
    """Whether the test was of games that it had not seen at all, or else of a game's end."""
    curve: list[tuple[int, float]] = field(default_factory=list)
    """The share of the tested moves that it predicts, having learned from so many others."""
    expert: float = 0.0
    """The share of them that the built-in expert would also have played."""
    habits: list[Opinion] = field(default_factory=list)
    others: int = 0
    differences: list[Opinion] = field(default_factory=list)

    @property
    def match(self) -> float:
        return self.curve[-1][1]

    @property
    def gain(self) -> float:
        """What twice the play would add to `match`, going by the last few doublings."""
        moves, matches = np.array(self.curve[-4:]).T
        slope = np.polyfit(np.log2(moves), matches, 1)[0] if len(moves) > 1 else 0
        return float(np.clip(slope, 0, (1 - self.match) / 2))


def report(
    db: Database, player_id: int, game_name: str, period: Period, progress: Progress = unwatched
) -> Report:
    game = catalog.game(game_name)
    records = list(games.own_play(db, player_id, game_name, period.since, period.until))
    card = Report(own_moves(records), len(records))
    card.needed = max(Clone.fewest_examples - card.moves, 0)
    if card.needed:
        return card
    _examine(card, game, records, part(progress, 0, 0.75))
    others = _other_styles(db, player_id, game, part(progress, 0.75, 1))
    if style := style_of(game, records, MOST_TESTED):
        card.habits, card.others = style.opinions(), len(others)
        card.differences = style.against(others).opinions() if others else []
    return card


def style_of(game: Game, records: Sequence[Record], moves: int = STYLE_MOVES) -> Style | None:
    sample = [each for each in examples(game, latest(records, moves)) if each.option is not None]
    return Style.of(sample, game.traits.features[RICH]) if sample else None


def match(policy: Policy, test: Sequence[Example]) -> float:
    """The share of moves that are the policy's likeliest."""
    return fmean(best_options(policy.scores(each.decision))[0] == each.option for each in test)


def _examine(card: Report, game: Game, records: list[Record], progress: Progress) -> None:
    """Hold back about the last fifth of the play: whole games, if they are short enough."""
    fifth = min(card.moves // 5, MOST_TESTED)
    ends = np.cumsum([own_moves([record]) for record in reversed(records)])
    nearest = int(ends[abs(ends - fifth).argmin()])
    card.whole_games = fifth / 2 <= nearest <= fifth * 1.5
    card.tested = nearest if card.whole_games else fifth
    seen, unseen = cut(records, card.tested)
    test, learner = list(examples(game, unseen)), Clone(game.traits)
    learner.prior = prior(game)
    lessons = learner.gathered(examples(game, seen, part(progress, 0, 0.6))).choices
    sizes = [len(lessons) >> halvings for halvings in range(HALVINGS, 0, -1)]
    for size in [*(size for size in sizes if size >= SHORTEST_LESSON), len(lessons)]:
        learner.learn(lessons.take(np.arange(len(lessons) - size, len(lessons))))
        card.curve.append((size, match(learner, test)))
        progress(0.6 + 0.4 * size / len(lessons))
    card.expert = match(Weighted(EXPERT, np.ones(1)), test)


def _other_styles(db: Database, player_id: int, game: Game, progress: Progress) -> list[Style]:
    others = [
        player
        for player in players.everyone(db)
        if player.id != player_id
        and games.own_move_count(db, player.id, game.name) >= Clone.fewest_examples
    ][:MOST_OTHERS]
    styles = []
    for number, player in enumerate(others):
        records = list(games.own_play(db, player.id, game.name, enough=STYLE_MOVES))
        styles.append(style_of(game, records))
        progress(number / len(others))
    return [style for style in styles if style]
