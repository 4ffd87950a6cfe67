"""This computer's players in groups, each of which can be cloned and challenged."""

from collections import Counter

from pygame import FRect

from game.agent import Entry
from game.cloning.groups import RESULTS, ROUTE, STYLE, Group, Groupings, groupings
from game.cloning.ladder import Rung, clone_groups
from game.store import agents
from game.ui.app import App
from game.ui.jobs import with_database
from game.ui.kit.canvas import Stack, columns
from game.ui.kit.faces import draw_face
from game.ui.kit.theme import BODY, GOLD, MUTED, NAME, SMALL, TEXT
from game.ui.kit.widgets import Ui
from game.ui.screen import PAGE
from game.ui.screens.clone_parts import CloneScreen, counted, draw_habits, draw_notice
from game.ui.screens.dialogs import Working
from learners.policy import OWN_LEVEL

TABS, CARDS = FRect(PAGE.topleft, (480, 48)), FRect(PAGE.left, 172, PAGE.width, 468)
TITLES = {RESULTS: "By results", STYLE: "By style", ROUTE: "By route"}
ABOUT = {
    RESULTS: "{} in three bands, cloned into a ladder to climb.",
    STYLE: "{} whose habits are alike.",
    ROUTE: "{} that go the same way through the same puzzles.",
}
LACKING = {
    RESULTS: "Bands take three players, or three games of your own. Play a few, and come back.",
    STYLE: "Styles show once there are three players, or three games, that are not all alike.",
    ROUTE: "Routes show once the same puzzle has been walked three times, and not all one way.",
}


class Groups(CloneScreen):
    def __init__(self, app: App, game_name: str) -> None:
        super().__init__(app, game_name)
        self.found: Groupings | None = None
        self.way = RESULTS
        self.roster: dict[str, Entry] = {}
        self.levels: dict[int, float] = {}
        self.work_out(lambda found: setattr(self, "found", found), groupings, game_name)
        app.when(app.clerk.ask(agents.roster), self._note)

    def draw(self, ui: Ui) -> None:
        self.heading(ui, "Groups", f"Opponents made from everyone who plays {self.game.title} here")
        if self.found is None:
            self.draw_waiting(ui, FRect(PAGE.topleft, (PAGE.width, 532)), "Sorting the players")
        else:
            self._draw_way(ui, self.found)
        self.footer(ui)

    def _draw_way(self, ui: Ui, found: Groupings) -> None:
        self.way = ui.tabs(TABS, {way: TITLES[way] for way in found.ways}, self.way)
        if not (groups := found.ways[self.way]):
            draw_notice(ui, CARDS, "No groups yet", LACKING[self.way])
            return
        about = ABOUT[self.way].format("Players" if found.of_players else "Games")
        ui.canvas.text(about, (TABS.right + 24, TABS.centery), BODY, MUTED)
        for group, area in zip(groups, columns(CARDS, len(groups), 16), strict=True):
            ui.canvas.panel(area)
            rows = Stack(area.inflate(-44, -40))
            self._draw_title(ui, rows.row(64), group)
            ui.canvas.paragraph(_who(group, found.of_players), rows.row(40), SMALL, TEXT)
            otherwise = "No habit sets it apart from the other groups."
            draw_habits(ui.canvas, rows.row(220), group.habits, self.accent, otherwise)
            self._draw_offer(ui, rows, group, groups)

    def _draw_title(self, ui: Ui, row: FRect, group: Group) -> None:
        draw_face(ui.canvas, group.agent_name, (row.left + 30, row.centery), 60)
        ui.canvas.text(group.title, (row.left + 74, row.top + 20), NAME)
        words = counted(group.moves, "move")
        if group.win_rate is not None:
            words += f", {group.win_rate:.0%} won"
        ui.canvas.text(words, (row.left + 74, row.top + 46), SMALL, MUTED, widest=row.width - 74)

    def _draw_offer(self, ui: Ui, rows: Stack, group: Group, groups: list[Group]) -> None:
        ranked, entry = self.way == RESULTS, self._clone_of(group)
        cloned = groups if ranked else [group]
        needed, note = sum(each.needed for each in cloned), ""
        if needed:
            note = f"{'The ladder' if ranked else 'It'} needs {counted(needed, 'more move')}."
        elif entry:
            level = self.levels.get(entry.id, OWN_LEVEL)
            moved = f"Made {'weaker' if level < OWN_LEVEL else 'stronger'}, to keep its place."
            note = "Its clone is on the roster." if level == OWN_LEVEL else moved
        line = rows.row(22)
        ui.canvas.text(note, line.center, SMALL, GOLD if needed else MUTED, "center", line.width)
        label = "Challenge" if entry else "Clone the ladder" if ranked else "Clone this group"
        if ui.button(rows.row(52), label, self.accent if entry else None, not needed, group.title):
            if entry:
                self.challenge(entry)
            else:
                job = self.app.job(with_database, clone_groups, self.game.name, cloned, ranked)
                title = "Cloning the bands, and matching them" if ranked else "Cloning the group"
                self.app.open(Working(self.app, title, job, self._cloned))

    def _clone_of(self, group: Group) -> Entry | None:
        """None also if the group has played, or changed, since it was cloned."""
        entry = self.roster.get(group.agent_name)
        return entry if entry and entry.moves == group.moves else None

    def _cloned(self, rungs: list[Rung]) -> None:
        self._note([rung.entry for rung in rungs])
        self.levels |= {rung.entry.id: rung.level for rung in rungs}

    def _note(self, entries: list[Entry]) -> None:
        self.roster |= {entry.name: entry for entry in entries}


def _who(group: Group, of_players: bool) -> str:
    names = Counter(member.name[:16] for member in group.members)
    if not of_players:
        return ", ".join(f"{counted(n, 'game')} by {name}" for name, n in names.most_common(3))
    listed, rest = list(names)[:3], len(group.members) - 3
    return ", ".join(listed) + (f" and {rest:,} more" if rest > 0 else "")
