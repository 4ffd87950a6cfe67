"""A task's own picture, with its actions and the latest moves under it."""

from collections import deque
from dataclasses import replace
from typing import cast

import numpy as np
import pygame
from pygame import FRect

from game.research.tasks.controls import keys_for, move_for
from game.research.tasks.world import Episode, Moment
from game.ui.front import Effects, Scene, View
from game.ui.kit.canvas import Canvas, columns
from game.ui.kit.theme import GROUND, LABEL, MUTED, PANEL, RAISED, SMALL, TEXT, mix
from game.world import World
from learners.decision import Move
from learners.events import Chose, Ended, Event, Moved

ACCENT = (245, 150, 220)
RECENT = 18  # moves in the strip
HURRIED_GAP = 0.1  # seconds between pictures, since a task takes milliseconds to draw itself
ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


class TaskView(View):
    def __init__(self, effects: Effects) -> None:
        super().__init__(effects)
        self._recent: deque[Chose] = deque(maxlen=RECENT)
        self._picture, self._pictured, self._age = pygame.Surface((0, 0)), object(), HURRIED_GAP

    def observe(self, event: Event, world: World) -> None:
        if isinstance(event, Moved):
            self._recent.append(event.chose)
        elif isinstance(event, Ended) and event.won is not None:
            self.effects.play("triumph" if event.won else "land")

    def advice(self, action: str, scene: Scene) -> Move | None:
        return move_for(action, cast(Moment, scene.match.world.decision(0)))

    def draw(self, canvas: Canvas, area: FRect, scene: Scene) -> None:
        if scene.bare:
            return self._draw_picture(canvas, area, scene)
        area = area.inflate(min(756 - area.width, 0), 0)
        canvas.panel(area)
        inside = area.inflate(-40, -40)
        self._draw_picture(canvas, FRect(inside.topleft, (inside.w, inside.h - 132)), scene)
        self._draw_actions(canvas, FRect(inside.left, inside.bottom - 116, inside.w, 44), scene)
        return self._draw_recent(canvas, FRect(inside.x, inside.bottom - 32, inside.w, 32), scene)

    def _draw_picture(self, canvas: Canvas, area: FRect, scene: Scene) -> None:
        world, box = cast(Episode, scene.match.world), canvas.pixels(area)
        wanted, self._age = (world.decision(0), box.size), self._age + scene.seconds
        if wanted != self._pictured and (not scene.hurried or self._age >= HURRIED_GAP):
            frame = pygame.surfarray.make_surface(np.asarray(world.env.render()).swapaxes(0, 1))
            self._picture = pygame.transform.smoothscale(frame, frame.get_rect().fit(box).size)
            self._pictured, self._age = wanted, 0.0
        canvas.stamp(self._picture, area.center)
        if scene.since_end is not None and not scene.bare:
            words = {True: "Made it!", False: "It ended badly", None: "Time is up"}[world.won(0)]
            tag = FRect(area.centerx - 90, area.top + 16, 180, 36)
            canvas.box(tag, PANEL, 18)
            canvas.text(words, tag.center, anchor="center")

    def _draw_actions(self, canvas: Canvas, row: FRect, scene: Scene) -> None:
        """The one that it is taking is filled. Under the overlay, each has a bar for its score."""
        moment = cast(Moment, scene.match.world.decision(0))
        latest = scene.match.showing.get(0) or (self._recent[-1] if self._recent else None)
        for option, place in enumerate(columns(row, len(moment.names), 8)):
            taken = latest is not None and latest.option == option
            canvas.box(place, ACCENT if taken else RAISED)
            name, ink = moment.names[option].capitalize(), GROUND if taken else MUTED
            canvas.text(name, place.center, SMALL, ink, "center", place.width - 8)
            if scene.overlay and scene.scores is not None:
                share = (scene.scores[option] - scene.scores.min()) / (np.ptp(scene.scores) or 1)
                bar = FRect(place.left, place.bottom + 4, 4 + (place.width - 4) * share, 4)
                canvas.box(bar, ACCENT, 2)

    def _draw_recent(self, canvas: Canvas, row: FRect, scene: Scene) -> None:
        """Moves come too quickly to mark in the picture, so presses land on this strip."""
        canvas.text("LATEST MOVES", row.midleft, LABEL, MUTED)
        places = columns(FRect(row.left + 104, row.top, row.width - 104, row.height), RECENT, 4)
        marks, marked = {id(mark.chose): mark for mark in scene.marks}, None
        for chose, place in zip(reversed(self._recent), reversed(places), strict=False):
            mark = marks.get(id(chose))
            canvas.box(place, mix(RAISED, mark.colour, 0.6) if mark else RAISED, 6)
            _draw_move(canvas, place, chose)
            if mark and not marked:
                marked = place
                total = sum(each.total for each in scene.marks)
                replace(mark, total=round(total, 1)).badge(canvas, (place.centerx, place.top))


def _draw_move(canvas: Canvas, place: FRect, chose: Chose) -> None:
    names, option = cast(Moment, chose.decision).names, chose.option or 0
    key = keys_for(names)[option]
    if names[option].endswith(key):
        canvas.chevron(place.center, ARROWS[key], 6, TEXT)
    else:
        sign = names[option][-1] if names[option][-1].isdigit() else "•"
        canvas.text(sign, place.center, SMALL, TEXT, "center")
