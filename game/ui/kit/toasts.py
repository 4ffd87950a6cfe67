"""Short messages at the foot of the window, where they hide only the line of keys."""

from dataclasses import dataclass

from pygame import FRect

from game.ui.kit.canvas import Canvas
from game.ui.kit.text import wrapped
from game.ui.kit.theme import BAD, BODY, BRAND, RAISED, TEXT, ease

WIDEST = 860


@dataclass
class Toast:
    words: str
    bad: bool
    age: float = 0.0

    @property
    def left(self) -> float:
        return 2.5 + len(self.words) / 22 - self.age


class Toasts:
    def __init__(self) -> None:
        self.showing: list[Toast] = []

    def add(self, words: str, bad: bool = False) -> None:
        others = [toast for toast in self.showing if toast.words != words]
        self.showing = [*others[-2:], Toast(words[:400], bad)]

    def draw(self, canvas: Canvas, seconds: float, standing: str = "") -> None:
        """A `standing` complaint stays for as long as it is given."""
        self.showing = [toast for toast in self.showing if toast.left > 0]
        bottom = 715.0
        for toast in [Toast(standing, True, 1)] * bool(standing) + self.showing:
            toast.age += seconds
            lines = wrapped(toast.words, BODY.font, canvas.px(BODY.size), canvas.px(WIDEST))
            width = min(max(canvas.width_of(line) for line in lines), WIDEST)
            card = FRect(0, 0, width + 44, 13 + 25 * len(lines))
            card.midbottom = 640, bottom + 140 * (1 - ease(min(toast.age, toast.left) * 5))
            canvas.box(card, RAISED, 12)
            canvas.outline(card, BAD if toast.bad else BRAND, 12, 1.5)
            words = FRect(640 - WIDEST / 2, card.top + 8.5, WIDEST, 0)
            canvas.paragraph(toast.words, words, BODY, TEXT, centred=True)
            bottom -= card.height + 6
