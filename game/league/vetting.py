"""From an agent to its card, and from a stranger's card to an agent that has been seen to play."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from copy import deepcopy
from typing import Any

import numpy as np

from game import catalog
from game.agent import Agent, Version, built_in, title
from game.definition import Game
from game.league.cards import Card
from game.match import Match, for_seat
from game.refusal import Refusal
from game.seats import AgentSeat
from learners import methods
from learners.decision import Decision
from learners.events import Rewarded
from learners.learner import Learner
from learners.policy import Policy

PROBATION_MOVES = 12
SECONDS_A_MOVE = 0.001, 3600.0


def card_of(agent: Agent) -> Card:
    entry = agent.entry
    if entry.kind == "bot":
        return Card(title(entry), entry.game, "bot", entry.name.partition("/")[2])
    learned = agent.version()
    picks, rules = offered(catalog.game(entry.game), entry.origin.picks, entry.origin.rules)
    return Card(
        *(entry.name, entry.game, entry.kind, learned.method, learned.moves, learned.presses),
        *(picks, rules, learned.settings, learned.state),
    )


def version_of(card: Card) -> Version:
    return Version(card.method, card.settings, card.state, card.moves, card.presses)


def offered(
    game: Game, picks: Mapping[str, Any], rules: str | None
) -> tuple[dict[str, Any], str | None]:
    """Those of the picks and rules that the menus offer here, so that none names a file."""
    knobs = game.knobs("teach")
    kept = {k.key: picks[k.key] for k in knobs if picks.get(k.key) in list(k.choices)}
    choices = {str(choice).lower() for knob in knobs for choice in knob.choices}
    return kept, rules if rules and set(rules.lower().split(":")) <= choices else None


def policy_of(card: Card) -> Policy:
    """A fresh agent. Use it under `guarded`."""
    if card.kind == "bot":
        if bot := built_in(f"{card.game}/{card.method}"):
            return bot.policy
        raise Refusal(f"there is no built-in agent called {card.method!r}")
    game = catalog.game(card.game)
    _check_method(game, card.method, card.settings, card.state)
    return version_of(card).learner(game)


def vet(card: Card, rules: str | None = None) -> None:
    """Refuse a card whose agent cannot play under these rules, explain itself and be taught."""
    with guarded():
        if isinstance(learner := policy_of(card), Learner):
            _try_out(learner, catalog.game(card.game), rules)


@contextmanager
def guarded() -> Iterator[None]:
    """Whatever a stranger's numbers make a learner raise becomes a refusal."""
    try:
        with np.errstate(all="ignore"):
            yield
    except (Refusal, OSError):
        raise
    except Exception as error:
        cause = ascii(f"{type(error).__name__}: {error}")[1:-1][:120]
        raise Refusal(f"its agent cannot play ({cause})") from error


def _check_method(game: Game, name: str, settings: Mapping[str, Any], state: Any) -> None:
    known = methods.TEACHING | methods.CLONING | methods.OTHERS
    if name not in methods.offered(known, game.traits):
        raise Refusal(f"it learns by {str(name)[:60]!r}, which {game.title} does not have here")
    knobs = {knob.key: list(knob.choices) for knob in methods.method(name).knobs}
    for key, value in settings.items():
        if value not in knobs.get(key, ()):
            raise Refusal(f"its setting {key[:60]!r} is not one that its method offers")
    for part in state.values():
        if isinstance(part, dict) and "method" in part:  # a learner that this one builds on
            _check_method(game, part["method"], part["settings"], part["state"])


def _try_out(learner: Learner, game: Game, rules: str | None) -> None:
    rng, world = np.random.default_rng(0), game.start(game.trial(rules, game.seats[0], 0), 0)
    rivals = [AgentSeat(game.bots[game.sparring].policy(), rng) for _ in range(1, world.seats)]
    pupil = deepcopy(learner)
    match = Match(world, [AgentSeat(learner, rng, 1.0), *rivals], [for_seat(0, pupil.observe)])
    for _ in range(PROBATION_MOVES):
        if not world.over and world.waiting(0):
            _check_answers(learner, world.decision(0), rng)
        match.step()
    pupil.observe(Rewarded(0, match.time, 1, back=1))
    for each in (learner, pupil):
        each.remark()
        if not all(abs(opinion.liking) <= 1.001 for opinion in each.opinions()):
            raise ValueError("its likings are out of range")
        each.dump()


def _check_answers(learner: Learner, decision: Decision, rng: np.random.Generator) -> None:
    scores = learner.scores(decision)
    if scores.shape != (len(decision.options),) or np.isnan(scores).any():
        raise ValueError("it does not give each move a number")
    seconds, sureness = learner.seconds(decision, 0, rng), learner.sureness(decision)
    if seconds is not None and not SECONDS_A_MOVE[0] <= seconds <= SECONDS_A_MOVE[1]:
        raise ValueError("its pace is out of range")
    if sureness is not None and np.isnan(sureness):
        raise ValueError("it cannot say how sure it is")
