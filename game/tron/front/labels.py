"""Who is who: names and keys beside the riders as they set off, and a key under the arena."""

from collections.abc import Sequence

from pygame import FRect

from game.tron.arena import STEPS
from game.tron.definition import GAME
from game.tron.front.controls import BINDINGS
from game.tron.front.floor import Floor
from game.tron.front.neon import COLOURS, emblem
from game.ui.front import Scene
from game.ui.kit.canvas import Canvas, Point
from game.ui.kit.inputs import Keymap
from game.ui.kit.theme import GROUND, LABEL, MUTED, SMALL, TEXT, mix
from game.ui.settings import Settings

LONGEST_NAME = 20


def label(scene: Scene, seat: int, note: str) -> str:
    return f"{scene.names[seat][:LONGEST_NAME]}   {note}".strip()


def keys_of(scene: Scene, seat: int, settings: Settings) -> str:
    """Up, left, down and right, where several people need to know which keys are whose."""
    if seat not in scene.controls or len(scene.controls) < 2:
        return ""
    keys, person = Keymap(BINDINGS, settings.keys.get(GAME.name)), list(scene.controls).index(seat)
    up, right, down, left = (keys.label(b.name) for b in BINDINGS if b.person == person)
    return f"{up} {left} {down} {right}"


def draw_tag(floor: Floor, at: Point, way: int, seat: int, words: str, bright: bool) -> None:
    """Above a rider, or below one that is heading up."""
    canvas, side = floor.canvas, 1 if STEPS[way][1] < 0 else -1
    tag = FRect(0, 0, canvas.width_of(words, LABEL) + 18, 22)
    tag.center = at[0], at[1] + side * (floor.cell / 2 + 20)
    canvas.box(tag, mix(GROUND, COLOURS[seat], 1 if bright else 0.25), 11)
    canvas.text(words, tag.center, LABEL, GROUND if bright else TEXT, "center")


def draw_key(canvas: Canvas, row: FRect, labels: Sequence[str], out: Sequence[bool]) -> None:
    """Each rider's shape and label, dimmed once it is out."""
    widths = [min(canvas.width_of(words, SMALL) + 48, row.width / len(labels)) for words in labels]
    x, y = row.centerx - sum(widths) / 2 + 22, row.centery
    for seat, (words, room) in enumerate(zip(labels, widths, strict=True)):
        canvas.stamp(emblem(seat, canvas.px(7), COLOURS[seat]), (x, y))
        canvas.text(words, (x + 15, y), SMALL, MUTED if out[seat] else TEXT, widest=room - 34)
        x += room
