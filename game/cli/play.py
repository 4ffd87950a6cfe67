"""`evaluate` and `ask`: having an agent play."""

import os
import sys
from typing import TYPE_CHECKING

import click

from game import catalog
from game.cli.common import database, json_option, print_json, progress_bar
from game.refusal import Refusal

if TYPE_CHECKING:
    from game.agent import Agent

SKILL = click.FloatRange(0, 100)
skill_option = click.option(
    "--skill", type=SKILL, default=50, help="A clone's dial; 50 by default."
)


@click.command()
@click.argument("agent")
@click.option("--games", type=click.IntRange(1, 10**6), default=10, show_default=True)
@click.option("--seed", type=click.IntRange(0), default=0, show_default=True)
@click.option("--rules", metavar="NAME", help="A rule set, arena or level.")
@click.option("--max-lines", type=click.IntRange(1, 10**15), help="End a game at so many lines.")
@skill_option
@click.option("--against", metavar="AGENT")
@click.option("--against-skill", type=SKILL, default=50)
@click.option("--jobs", type=click.IntRange(1), default=1, help="How many cores to use.")
@json_option
def evaluate(
    agent: str,
    games: int,
    seed: int,
    rules: str | None,
    max_lines: int | None,
    skill: float,
    against: str | None,
    against_skill: float,
    jobs: int,
    as_json: bool,
) -> None:
    """Play test games, and report the scores."""
    from game import evaluation
    from learners.policy import OWN_LEVEL

    if against_skill != OWN_LEVEL and not against:
        raise Refusal("--against-skill needs --against, to say whose skill it is")
    player = _at_skill(agent, skill)
    rival = _at_skill(against, against_skill) if against else None
    if rival and rival.entry.game != player.entry.game:
        raise Refusal(f"{agent} plays {player.entry.game}, but {against} plays {rival.entry.game}")
    rules = rules or player.entry.origin.rules
    trial = evaluation.Trial(
        player.entry.game, player.policy, rival.policy if rival else None, rules, max_lines
    )
    jobs = min(jobs, games, os.cpu_count() or 1)
    with progress_bar("Playing") as progress:
        done = evaluation.evaluate(trial, games, seed, progress, jobs)
    record = {"wins": done.count(True), "draws": done.count(None), "losses": done.count(False)}
    if as_json:
        report = {"scores": done.scores, "mean": done.mean}
        speed = {"decisions": done.decisions, "seconds": done.seconds}
        print_json(report | speed | (record if rival else {}))
        return
    low, high = min(done.scores), max(done.scores)
    played = f"{games:,} game" + "s" * (games > 1)
    click.echo(f"Mean score {done.mean:,.2f} over {played}, from {low:,.12g} to {high:,.12g}.")
    if rival:
        click.echo("Won {wins}, drew {draws}, lost {losses}.".format(**record))
    click.echo(f"{done.decisions:,} decisions in {done.seconds:.2f} s.")


@click.command()
@click.argument("agent")
@skill_option
@click.option("--ms", type=click.FloatRange(0, 60_000, min_open=True), help="Bound a search.")
@click.option("--sample", is_flag=True, help="Play as in a match, not always the likeliest move.")
@click.option("--seed", type=click.IntRange(0), help="Make --sample repeatable.")
def ask(agent: str, skill: float, ms: float | None, sample: bool, seed: int | None) -> None:
    """Answer each position on standard input with a move."""
    import numpy as np

    from game.jsonl import Lines
    from learners.policy import best_options

    player = _at_skill(agent, skill)
    logs, rng = catalog.game(player.entry.game).logs, np.random.default_rng(seed)
    policy = player.policy.within(ms) if ms else player.policy
    lines = Lines(
        "standard input", (raw.decode("utf-8-sig", "replace") for raw in sys.stdin.buffer)
    )
    with lines.blamed():
        for line in lines:
            decision, move = logs.question(line), None
            if decision.options and sample:
                move = decision.options[policy.choose(decision, rng)]
            elif decision.options:
                move = decision.options[int(best_options(policy.scores(decision))[0])]
            print_json(logs.answer(move))


def _at_skill(name: str, skill: float) -> "Agent":
    from game.agent import Agent, built_in
    from game.store import agents
    from learners.policy import OWN_LEVEL

    agent = built_in(name) or agents.named(database(), name)
    if not 0 <= skill <= 100:
        raise Refusal("a skill is a number from 0 to 100")
    if skill != OWN_LEVEL and not agent.policy.has_dial:
        raise Refusal(f"{name} has no skill dial; only clones do")
    return Agent(agent.entry, agent.policy.at_skill(skill))
