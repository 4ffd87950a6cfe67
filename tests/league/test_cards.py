import json
import os
from copy import deepcopy
from functools import cache
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from game import catalog
from game.agent import Agent, Entry, Origin
from game.cloning.fitting import untrained
from game.league import cards, sharing, vetting
from game.refusal import Refusal
from game.store import agents, database
from learners import methods
from tests.cli.commands import understudy
from tests.league.field import taught

FIRST_VERSION = Path(__file__).parent.parent / "fixtures" / "card-v1.understudy"
EVERY_LEARNER = [
    (game.name, method)
    for game in catalog.games()
    for method in methods.offered(methods.TEACHING, game.traits)
]
JUNK = st.sampled_from([None, "", "x", -1, 0, 1e15, -1e15, True, [], {}, [0], [[1], []], {"a": 1}])


@cache
def cloned(game_name):
    entry = Entry(1, "Twin", game_name, "clone")
    return vetting.card_of(Agent(entry, untrained(catalog.game(game_name))))


def forged(card, **changes):
    """A changed card with its checksum put right, as only a determined person would make."""
    card = replace(card, **changes)
    agent = {name: getattr(card, name) for name in card.__struct_fields__}
    file = {"format": cards.FORMAT, "version": 1, "checksum": card.checksum, "agent": agent}
    return json.dumps(file).encode()


def imported(tmp_path, content, *options):
    (path := tmp_path / "friend.understudy").write_bytes(content)
    return understudy("agent", "import", path, *options)


def roster():
    return [each["name"] for each in understudy("agent", "list", "--json").json if each["method"]]


def test_a_card_of_the_first_version_opens_and_plays():
    assert understudy("agent", "import", FIRST_VERSION).code == 0
    assert understudy("evaluate", "Wren", "--games", 3, "--json").json["mean"] > 20


def test_an_export_replaces_a_card_but_no_other_file(tmp_path):
    understudy("agent", "import", FIRST_VERSION)
    (log := tmp_path / "games.jsonl").write_text("{}")
    assert "not a card" in understudy("agent", "export", "Wren", log).refusal
    assert log.read_text() == "{}"
    assert [understudy("agent", "export", "Wren", tmp_path / "wren").code for _ in "12"] == [0, 0]


@pytest.mark.parametrize(("game", "method"), EVERY_LEARNER)
def test_every_learner_comes_through_its_card_unchanged(game, method):
    card = taught(game, method)
    opened, _ = cards.decode(cards.encode(card))
    vetting.vet(opened)
    assert opened == card
    assert vetting.policy_of(opened).dump() == vetting.policy_of(card).dump()


@pytest.mark.parametrize("game", catalog.GAMES)
def test_a_clone_keeps_its_dial(game, tmp_path):
    assert imported(tmp_path, cards.encode(cloned(game))).code == 0
    assert agents.named(database.connect(), "Twin").policy.has_dial


def test_an_exported_agent_plays_the_same_games(tmp_path):
    imported(tmp_path, cards.encode(taught("tetris")))
    assert understudy("agent", "export", "Pip", tmp_path / "out").code == 0
    assert understudy("agent", "import", tmp_path / "out", "--name", "Copy").code == 0
    first, second = (
        understudy("evaluate", n, "--games", 3, "--json").json for n in ("Pip", "Copy")
    )
    assert first["scores"] == second["scores"]


def test_an_import_replaces_nobody_and_is_not_added_twice(tmp_path):
    for card in (taught("tetris"), taught("tron"), taught("tron"), taught("tetris")):
        assert imported(tmp_path, cards.encode(card)).code == 0
    assert sorted(roster()) == ["Pip", "Pip 2"]


def test_a_card_cannot_pass_for_a_built_in_agent(tmp_path):
    imported(tmp_path, forged(taught("tetris"), name="tetris/expert"))
    assert roster() == ["tetris/expert (card)"]


@pytest.mark.parametrize("name", ["../../x", "CON", "学校 #1%", "'; DROP TABLE agents", "?" * 60])
def test_any_name_exports_into_the_folder_given(name, tmp_path):
    imported(tmp_path, forged(taught("tetris", "tamer"), name=name))
    db = database.connect()
    paths = {sharing.export_into(db, agents.find(db, name), tmp_path / "out") for _ in range(2)}
    assert paths == set((tmp_path / "out").iterdir()) and len(paths) == 2
    assert all("Falling-Blocks" in path.name for path in paths)
    assert cards.decode(paths.pop().read_bytes())[0].name == name


def test_a_card_names_no_file_on_either_computer(tmp_path):
    origin = Origin({"level": "/home/ada/secret.txt"}, "/home/ada/secret.txt")
    entry, card = Entry(1, "Pip", "gridworld", "taught", origin=origin), taught("gridworld")
    assert b"secret" not in cards.encode(vetting.card_of(Agent(entry, vetting.policy_of(card))))
    imported(tmp_path, forged(card, picks={"level": ["x"], "y": 1}, rules="secret.txt"))
    assert agents.find(database.connect(), "Pip").origin == Origin()


def test_a_card_survives_being_saved_again_by_an_editor():
    content = cards.encode(card := taught("tetris", "tamer"))
    spread = json.dumps(json.loads(content), indent=2).replace("\n", "\r\n")
    assert cards.decode(spread.encode("utf-8-sig"))[0] == card


def nested(depth):
    return {"a": nested(depth - 1)} if depth else {}


FAULTS = {
    "has not finished arriving": lambda card: cards.encode(card)[:200],
    "is damaged": lambda card: b'{"a":' * 100_000,
    "not an agent card": lambda card: b'{"game": 1}',
    "newer Understudy": lambda card: cards.encode(card).replace(b'"version":1', b'"version":2'),
    "has been changed": lambda card: cards.encode(card).replace(b'"moves":25', b'"moves":26'),
    "limit of 4 MB": lambda card: cards.encode(card) + b" " * cards.MOST_BYTES,
    "damaged, or": lambda card: forged(card, state={"weights": [float("nan")] * 47}),
    "out of range": lambda card: forged(card, state={"weights": [1e300] * 47}),
    "nested more than": lambda card: forged(card, state=nested(40)),
    "cannot play": lambda card: forged(card, state={"weights": [1.0]}),
    "setting 'cap'": lambda card: forged(card, settings={"cap": 10**9}),
    "learns by 'os:system'": lambda card: forged(card, method="os:system"),
    "learns by 'vi-tamer'": lambda card: forged(card, method="vi-tamer"),
    "cards are for tetris": lambda card: forged(card, game="gym:os:Env-v0"),
    "control characters": lambda card: forged(card, name="a\x1b[2Jb"),
    "1 to 60 characters": lambda card: forged(card, name="n" * 10_000),
    "built-in agent": lambda card: forged(card, kind="bot", method="expert"),
}


@pytest.mark.parametrize("reason", FAULTS)
def test_a_bad_card_is_refused_with_its_reason(reason, tmp_path):
    refusal = imported(tmp_path, FAULTS[reason](taught("tetris", "tamer"))).refusal
    assert "friend.understudy" in refusal and reason in refusal
    assert roster() == []


def test_a_learner_within_a_learner_is_checked_too(tmp_path):
    card = taught("tetris")
    base = {"method": "tamer", "settings": {"cap": -3}, "state": taught("tetris", "tamer").state}
    assert "'cap'" in imported(tmp_path, forged(card, state=card.state | {"base": base})).refusal


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="this system has no named pipes")
def test_a_pipe_is_refused_without_waiting(tmp_path):
    os.mkfifo(tmp_path / "pipe.understudy")
    assert "not a file" in understudy("agent", "import", tmp_path / "pipe.understudy").refusal


@settings(max_examples=200)
@given(st.data())
def test_changed_bytes_are_refused_or_make_no_difference(data):
    content = bytearray(cards.encode(card := taught("tetris", "tamer")))
    at = data.draw(st.integers(0, len(content)))
    content[at : at + data.draw(st.integers(0, 8))] = data.draw(
        st.binary(max_size=8) | st.text('0-e.,"\\[]{}u', max_size=8).map(str.encode)
    )
    try:
        assert cards.decode(bytes(content))[0] == card
    except Refusal as refusal:
        assert str(refusal).isprintable()


def damaged(value, data):
    """With one part replaced, at any depth."""
    if not (isinstance(value, dict | list) and value and data.draw(st.integers(0, 7))):
        return data.draw(JUNK)
    key = data.draw(st.sampled_from(list(value) if isinstance(value, dict) else range(len(value))))
    value[key] = damaged(value[key], data)
    return value


@settings(max_examples=120)
@given(st.data())
def test_a_forged_state_is_refused_or_else_plays(data):
    name, method = data.draw(st.sampled_from([*EVERY_LEARNER, *((g, "") for g in catalog.GAMES)]))
    card = taught(name, method) if method else cloned(name)
    try:
        card, _ = cards.decode(forged(card, state=damaged(deepcopy(card.state), data)))
        vetting.vet(card)
    except Refusal:
        return
    game = catalog.game(name)
    decision = game.start(game.trial(None, game.seats[0], 1), 1).decision(0)
    with np.errstate(all="ignore"):
        option = vetting.policy_of(card).choose(decision, np.random.default_rng(0))
    assert option in range(len(decision.options))
