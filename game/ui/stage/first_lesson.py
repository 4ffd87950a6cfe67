"""A guided two minutes of teaching, for someone who has never heard of machine learning."""

from collections.abc import Callable
from typing import NamedTuple

from pygame import FRect

from game import catalog
from game.cast import Cast
from game.modes import CHALLENGE, TEACH, WATCH, Lineup
from game.ui.app import App
from game.ui.kit import charts
from game.ui.kit.canvas import columns
from game.ui.kit.faces import draw_face
from game.ui.kit.theme import BODY, BRAND, HUGE, LABEL, MUTED, RAISED, TEXT
from game.ui.kit.widgets import Ui
from game.ui.screens.lobby import Lobby
from game.ui.stage.fanfare import Fanfare
from game.ui.stage.stage import Stage, start
from learners.knob import settled

PRESSES = 40  # about two minutes of them
COACH = FRect(24, 126, 214, 0)
WATCH_IT, GO_ON = "Watch it play", "Keep teaching"


class Prompt(NamedTuple):
    words: str
    done: Callable[["FirstLesson"], bool]
    part: str = ""
    """The part of the panel that it speaks of."""


PROMPTS = (
    Prompt("This is {name}. Watch it place a piece.", lambda lesson: lesson.moves >= 1),
    Prompt(
        "{name} knows the rules, but not what a good move is.\n"
        "Was that one good? Press {reward} for good, or {punish} for bad. It waits until you do.",
        lambda lesson: lesson.presses >= 1,
        "keys",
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
        "page",
    ),
    Prompt(
        "Meanwhile it plays test games by itself. The green line shows how those go.\n"
        "Judge {left} more. Be strict: bad moves teach it the most.",
        lambda lesson: lesson.presses >= PRESSES,
        "tests",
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
                self.app.open(Graduation(self))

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
            if part := self.panel.parts.get(PROMPTS[self.prompt].part):
                ui.canvas.outline(part.inflate(16, 12), BRAND, 14)


class Graduation(Fanfare):
    def __init__(self, lesson: FirstLesson) -> None:
        self.lesson, self.pupil = lesson, lesson.session.cast.pupil
        scores = [score for _, score in self.pupil.entry.origin.curve] or [0]
        self.before, self.after = scores[0], scores[-1]
        better = self.after > self.before + 1
        super().__init__(lesson.app, "You taught an AI" if better else "Not there yet", better)
        self.focus.key = WATCH_IT if better else GO_ON
        if not better:
            self.words = "It needs longer: press bad for each gap, and good for each snug fit."
        elif any(opinion.sure for opinion in self.pupil.learner.opinions()):
            self.words = "That is machine learning: it found the pattern in what you liked."
        else:
            self.words = "It is not sure yet what you like, so some of that may be luck."
        self.effects.play("win" if better else "ask")

    def draw(self, ui: Ui) -> None:
        rows, entry, game = self.card(ui, 720, 360), self.pupil.entry, self.lesson.session.game
        before, face, after = columns(rows.row(136), 3)
        draw_face(ui.canvas, entry.name, face.center, 112, "pleased" if self.joyful else "unsure")
        for place, label, score, ink in (
            (before, f"{entry.name} before", self.before, MUTED),
            (after, f"After {entry.presses} presses", self.after, TEXT),
        ):
            x, y = place.center
            ui.canvas.text(label.upper(), (x, y - 44), LABEL, MUTED, "center")
            ui.canvas.text(charts.short(score), (x, y + 4), HUGE, ink, "center")
            ui.canvas.text(f"{game.score_unit} a game", (x, y + 44), BODY, MUTED, "center")
        ui.canvas.text(self.words, rows.row(40).center, BODY, TEXT, "center")
        watch, teach, challenge = columns(rows.row(48), 3)
        if ui.button(watch, WATCH_IT, ui.accent if self.joyful else None):
            self.back()
            self.lesson.switch(WATCH)
        if ui.button(teach, GO_ON, None if self.joyful else ui.accent):
            self.back()
        if ui.button(challenge, "Challenge it"):
            self.app.close(self.lesson, Lobby(self.app, game.name, CHALLENGE, entry))
