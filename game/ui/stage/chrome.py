"""The bars above and below the stage."""

from typing import TYPE_CHECKING

from pygame import FRect

from game.modes import PLAY, SWITCHABLE
from game.ui.kit.figures import draw_pips
from game.ui.kit.theme import FAINT, GOLD, HEADING, LINE, MUTED, RAISED, SMALL, STRONG, TEXT, mix
from game.ui.kit.widgets import Ui

if TYPE_CHECKING:
    from game.ui.stage.stage import Stage


def draw_top_bar(ui: Ui, stage: "Stage") -> None:
    session, canvas = stage.session, ui.canvas
    draw_menu_button(ui, stage)
    width = canvas.text(session.game.title, (68, 34), HEADING)
    canvas.text(session.journal.listing.title, (80 + width, 34), SMALL, MUTED, widest=370 - width)
    if session.mode in SWITCHABLE:
        titles = {mode: mode.title for mode in SWITCHABLE}
        stage.switch(ui.tabs(FRect(490, 14, 300, 36), titles, session.mode, focusable=False))
        ui.keycap(stage.keys.label("switch", stage.app.using_pad), (798, 32), MUTED)
    elif session.game.first_to > 1:
        canvas.text(f"First to {session.game.first_to}", (640, 33), STRONG, MUTED, "center")
    if len(session.wins) > 1:
        _draw_tally(ui, stage)
    elif session.mode.person and (best := session.cast.bests.get(session.journal.listing.title)):
        width = canvas.text(best.text, (1256, 33), STRONG, GOLD, "midright")
        canvas.text("Your best", (1246 - width, 33), SMALL, MUTED, "midright")


def draw_menu_button(ui: Ui, stage: "Stage") -> None:
    menu = ui.target(FRect(20, 12, 40, 40), "menu", focusable=False)
    ui.canvas.circle((40, 32), 17, mix(RAISED, ui.accent, 0.4 * menu.light))
    for x in (35, 42):
        ui.canvas.box(FRect(x, 26, 3, 12), TEXT, 1)
    if menu.chosen:
        stage.back()


def _draw_tally(ui: Ui, stage: "Stage") -> None:
    """Two who play for a match each get a pip for every round that it takes."""
    session, canvas = stage.session, ui.canvas
    right, room, rounds = 1256.0, 420 / len(session.wins), session.game.first_to
    for name, wins in reversed(list(zip(stage.names(), session.wins, strict=True))):
        if session.mode.person and len(session.wins) == 2:
            used = 14.0 * rounds
            draw_pips(canvas, FRect(right - used, 28, used, 10), wins, rounds, GOLD)
        else:
            used = canvas.text(str(wins), (right, 34), HEADING, TEXT if wins else FAINT, "midright")
        right -= used + 8
        right -= canvas.text(name, (right, 33), SMALL, MUTED, "midright", room - used - 26) + 18


def draw_hints(ui: Ui, stage: "Stage") -> None:
    session, pad = stage.session, stage.app.using_pad
    mode = PLAY if session.demonstrating else session.mode
    own = stage.front.hints(mode, session.match.world)
    if mode.learning and not session.cast.pupil.learner.takes_advice:
        own = []
    hints = [([stage.game_keys.label(name, pad) for name in h.bindings], h.words) for h in own]
    if session.demonstrating:
        shared = [(["demonstrate"], "Hand back")]
    elif mode.person:
        shared = [(["restart"], "Restart")]
    else:
        shared = [(["slower", "faster"], "Speed"), (["freeze"], "Freeze"), (["step"], "One move")]
        if mode.learning:
            shared += [(["undo press"], "Undo press"), (["demonstrate"], "Show it how")]
        shared += [(["overlay"], "Overlay")]
    for names, words in [*shared, (["menu"], "Menu")]:
        hints.append(([stage.keys.label(name, pad) for name in names], words))
    ui.key_hints(hints)


def draw_transport(ui: Ui, row: FRect, stage: "Stage", extras: dict[str, str]) -> None:
    """Mouse buttons for the speed keys, then for `extras`: labels by action."""
    tempo = stage.tempo
    buttons = {"freeze": "Go on" if tempo.frozen else "Freeze", "step": "Step"} | extras
    ui.canvas.text(
        tempo.label, (row.left + 62, row.centery), STRONG._replace(size=14), anchor="center"
    )
    places = {
        "slower": FRect(row.x, row.y, 30, row.h),
        "faster": FRect(row.x + 94, row.y, 30, row.h),
    }
    width = (row.width - 130) / len(buttons)
    for number, action in enumerate(buttons):
        places[action] = FRect(row.left + 136 + number * width, row.top, width - 6, row.height)
    for action, label in ({"slower": "−", "faster": "+"} | buttons).items():
        touch = ui.target(places[action], action, focusable=False)
        ui.canvas.box(places[action], mix(RAISED, LINE, touch.light), 8)
        ui.ring(places[action], action == "freeze" and tempo.frozen, 8)
        ui.canvas.text(label, places[action].center, SMALL, TEXT, "center", places[action].w - 6)
        if touch.chosen:
            stage.act(action)
