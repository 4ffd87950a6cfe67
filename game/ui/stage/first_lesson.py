"""A guided two minutes of teaching, for someone who has never heard of machine learning."""

from collections.abc import Callable
from typing import NamedTuple

from pygame import FRect

from game import catalog
from game.cast import Cast
from game.modes import TEACH, WATCH, Lineup
from game.ui.app import App
from game.ui.kit import charts
from game.ui.kit.theme import BODY, BRAND, LABEL, RAISED, TEXT
from game.ui.kit.widgets import Ui
from game.ui.screens.dialogs import Question
from game.ui.stage.stage import Stage, start
from learners.knob import settled

PRESSES = 40  # about two minutes of them
COACH = FRect(24, 126, 214, 0)


class Prompt(NamedTuple):
    words: str
    done: Callable[["FirstLesson"], bool]


PROMPTS = (
    Prompt(
        "This is {name}. It knows the rules, but has no idea what a good move is.\n"
        "Watch it make one.",
        lambda lesson: lesson.moves >= 1,
    ),
    Prompt(
        "Was that a good move? Press {reward} for good, or {punish} for bad.\n"
        "It is frozen until you do.",
        lambda lesson: lesson.presses >= 1,
    ),
    Prompt(
        "Your press landed on that move, and {name} changed its mind a little.\n"
        "Judge the next few as they land.",
        lambda lesson: lesson.presses >= 8,
    ),
    Prompt(
        "On the right is what {name} thinks you like. Nobody told it: it worked that out "
        "from you.\nKeep going.",
        lambda lesson: lesson.presses >= 20,
    ),
    Prompt(
        "Meanwhile it plays test games by itself. The green line shows how those go.\n"
        "Judge {left} more. Be strict: bad moves teach it the most.",
        lambda lesson: lesson.presses >= PRESSES,
    ),
)


def start_first_lesson(app: App) -> None:
    game = catalog.games()[0]
    picks = settled(game.knobs(TEACH.name), {})
    start(app, Lineup(game.name, TEACH.name, picks), kind=FirstLesson)


class FirstLesson(Stage):
    def __init__(self, app: App, lineup: Lineup, cast: Cast) -> None:
        super().__init__(app, lineup, cast)
        self.prompt = 0
        app.settings.had_lesson = True
        app.save_settings()

    @property
    def moves(self) -> int:
        return self.session.cast.pupil.entry.moves

    @property
    def presses(self) -> int:
        return self.session.cast.pupil.entry.presses

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if self.prompt < len(PROMPTS) and PROMPTS[self.prompt].done(self):
            self.prompt += 1
            self.tempo.frozen = self.prompt == 1
            self.effects.play("collect")
            if self.prompt == len(PROMPTS):
                self._graduate()

    def draw(self, ui: Ui) -> None:
        super().draw(ui)
        if self.prompt < len(PROMPTS) and self.session.mode.learning:
            keys = {key: self.keys.label(key, self.app.using_pad) for key in ("reward", "punish")}
            left = PRESSES - self.presses
            words = PROMPTS[self.prompt].words.format(name=self.names()[0], left=left, **keys)
            style = BODY._replace(size=16)
            card = FRect(
                COACH.topleft, (COACH.w, 76 + ui.canvas.height_of(words, COACH.w - 32, style))
            )
            ui.canvas.box(card, RAISED, 14)
            ui.canvas.outline(card, BRAND, 14)
            step = f"FIRST LESSON  {self.prompt + 1} OF {len(PROMPTS)}"
            ui.canvas.text(step, (COACH.left + 16, COACH.top + 24), LABEL, BRAND)
            inside = FRect(COACH.left + 16, COACH.top + 44, COACH.width - 32, 0)
            ui.canvas.paragraph(words, inside, style, TEXT)
            ui.progress(FRect(inside.x, card.bottom - 20, inside.w, 6), self.presses / PRESSES)

    def _graduate(self) -> None:
        entry, unit = self.session.cast.pupil.entry, self.session.game.score_unit
        scores = [score for _, score in entry.origin.curve] or [0]
        words = (
            f"Before you taught it, {entry.name} managed {charts.short(scores[0])} {unit} a game. "
            f"After your {self.presses} presses it manages {charts.short(scores[-1])}. "
        )
        better = scores[-1] > scores[0] + 1
        if better and any(opinion.sure for opinion in self.session.cast.pupil.learner.opinions()):
            words += "That is machine learning: it found the pattern in what you liked."
        elif better:
            words += "It is not sure yet what you like, so some of that may be a lucky guess."
        else:
            words += "It needs a little longer: press bad for each gap, and good for each snug fit."
        answers = {"Watch it play": lambda: self.switch(WATCH)}
        self.effects.play("win")
        self.app.open(Question(self.app, "You taught an AI", words, answers, "Keep teaching"))
