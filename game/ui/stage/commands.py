"""What each key, button and click does on a stage."""

from typing import TYPE_CHECKING

from game.modes import SWITCHABLE
from game.ui.kit.canvas import Point
from game.ui.kit.inputs import Push
from game.ui.stage.tempo import top_speed

if TYPE_CHECKING:
    from game.ui.stage.stage import Stage


def route(stage: "Stage", push: Push) -> bool:
    """Pass a key to whoever it is for. False leaves it to the widgets."""
    shared, own, mode = stage.keys.find(push), stage.game_keys.find(push), stage.session.mode
    hinted = stage.front.hints(mode, stage.session.match.world)
    # In a lesson, the reward keys come before a further person's steering.
    if own and stage.people and not (shared and own.person and mode.learning):
        stage.hands.steer(own, push)
    elif own and push.down and (not shared or any(own.name in hint.bindings for hint in hinted)):
        _nudge(stage, own.action)
    elif shared and push.down:
        stage.act(shared.action)
    else:
        return own is not None or not push.down or push.pad is not None
    return True


def obey(stage: "Stage", action: str) -> None:
    session, mode, tempo = stage.session, stage.session.mode, stage.tempo
    match action:
        case "menu":
            stage.back()
        case "restart":
            stage.restart()
        case "switch" if mode in SWITCHABLE:
            stage.switch(SWITCHABLE[(SWITCHABLE.index(mode) + 1) % len(SWITCHABLE)])
        case _ if mode.person:
            pass
        case "slower" | "faster":
            tempo.change(1 if action == "faster" else -1, top_speed(session))
        case "freeze":
            tempo.toggle_freeze(session)
        case "step":
            tempo.frozen = tempo.stepping = True
        case "overlay":
            stage.shows_overlay = not stage.shows_overlay
        case _ if mode.learning:
            _teach(stage, action)


def edit(stage: "Stage", action: str, point: Point | None = None) -> None:
    """In Watch, a game may let its own keys and a click change the world."""
    session = stage.session
    if not (session.mode.person or session.mode.learning or session.match.ended):
        snapshot = stage.view.edit(action, point, stage.scene())
        if snapshot is not None:
            session.edit(snapshot)


def _teach(stage: "Stage", action: str) -> None:
    match action:
        case "reward" | "punish" if not (stage.app.stalled or stage.hurried):
            scene = stage.scene()
            back = stage.view.judged(scene) or (1 if scene.still else None)
            stage.trainer.press(1 if action == "reward" else -1, back)
            stage.rescore()
        case "undo press":
            stage.trainer.undo()
        case "demonstrate":
            stage.session.demonstrate(not stage.session.demonstrating)
            stage.hand_over()
        case "page":
            stage.panel.turn_page()


def _nudge(stage: "Stage", action: str) -> None:
    """A game's own key, while an agent plays: advice in Teach, an edit in Watch."""
    if not stage.session.mode.learning:
        edit(stage, action)
    elif (move := stage.view.advice(action, stage.scene())) is not None:
        stage.trainer.advise(move)
