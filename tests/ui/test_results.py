"""The box at the end of a game."""

from game.agent import bot_entries
from game.tetris.definition import GAME
from game.ui.kit.faces import colour_of, portrait
from game.ui.stage.results import NEXT_RIVAL, Results
from game.ui.stage.stage import Stage


def win_round(window, stage):
    world = stage.session.match.world
    world.wells[1].topped_out = world.over = True
    results = window.until(Results)
    window.wait(0.5)
    return results


def test_winning_a_match_leads_up_the_ladder(window):
    stage = window.start("tetris", "challenge")
    results = win_round(window, stage)
    assert (results.joyful, NEXT_RIVAL in results.focus.targets) == (False, False)
    window.key("return")
    assert win_round(window, stage).joyful
    window.key("return")
    above = bot_entries(GAME)[list(GAME.bots).index(GAME.sparring) + 1]
    session = window.until(Stage).session
    assert (session.agent_in(1).entry.name, session.wins) == (above.name, [0, 0])
    assert window.app.settings.lineup("tetris", "challenge").rivals == [above.id]


def test_a_rematch_starts_from_nil(window):
    stage = window.start("tetris", "challenge")
    stage.session.wins[0] = GAME.first_to - 1
    win_round(window, stage)
    window.choose("Rematch")
    assert (window.top, stage.session.wins) == (stage, [0, 0])


def test_a_sprint_ends_with_its_finesse_faults(window):
    window.start("tetris", rules="sprint")
    window.key("left", "right", *["space"] * 30)
    assert window.until(Results)._figures["Finesse faults"] == "1"


def test_a_clone_has_its_owners_face_behind_a_mask():
    owner, clone = (portrait(name, "calm", 100) for name in ("Bo", "Bo’s Light Cycles clone 2"))
    assert clone.get_at((50, 26))[:3] == owner.get_at((50, 26))[:3] == colour_of("Bo")
    assert clone.get_at((50, 40)) != owner.get_at((50, 40))
