"""The lab: pick one of the papers' experiments."""

from pygame import FRect

from game.lab.experiment import Experiment
from game.lab.study import EXPERIMENTS, experiment
from game.ui.app import App
from game.ui.front import front_of
from game.ui.kit.canvas import Stack, columns
from game.ui.kit.theme import BODY, FAINT, LABEL, NAME, PANEL, SMALL, mix
from game.ui.kit.widgets import Ui
from game.ui.screen import PAGE, Screen
from game.ui.screens.lab_bench import Bench

ACROSS = 3


class Lab(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.designs = {name: experiment(name) for name in EXPERIMENTS}

    def draw(self, ui: Ui) -> None:
        self.heading(ui, "Lab", "Rerun the experiments behind this arcade, with simulated trainers")
        rows = Stack(PAGE, gap=20)
        cards = [card for _ in range(2) for card in columns(rows.row(256), ACROSS, 20)]
        for (name, design), card in zip(self.designs.items(), cards, strict=True):
            self._draw_card(ui, card, name, design)
        self.footer(ui, accept="Run")

    def _draw_card(self, ui: Ui, card: FRect, name: str, design: Experiment) -> None:
        canvas, accent = ui.canvas, front_of(design.game.name).accent
        touch, inside = ui.target(card, name), card.inflate(-48, -44)
        canvas.box(card, mix(PANEL, accent, 0.08 * touch.light), 20)
        canvas.outline(card, mix(PANEL, accent, 0.15 + 0.85 * touch.light), 20)
        canvas.text(design.game.title.upper(), (inside.left, inside.top + 8), LABEL, accent)
        canvas.text(design.title, (inside.left, inside.top + 40), NAME, widest=inside.width)
        canvas.paragraph(design.question, inside.move(0, 66), BODY)
        canvas.paragraph(design.source, inside.move(0, inside.height - 38), SMALL, FAINT)
        if touch.chosen:
            self.app.open(Bench(self.app, name))
