"""One player's board, queue, score and incoming garbage."""

import msgspec

from game.tetris.board import EMPTY, ROWS, WIDTH, attack, fits, is_difficult, lock, points
from game.tetris.pieces import LETTERS, NO_PIECE, Placement, pose_of, spawn
from game.tetris.reach import can_drop
from game.tetris.rules import DEAL, Rules, deal, garbage_gap
from game.tetris.situation import Situation

GARBAGE_DELAY = 0.5
MOST_GARBAGE_AT_ONCE = 8
GARBAGE_MARK, BLANK_ROW = "#", "." * WIDTH


class Outcome(msgspec.Struct, frozen=True):
    """What a placement did."""

    cleared: tuple[int, ...] = ()
    """The rows, numbered as they were before clearing."""
    spin: int = 0
    combo: int = 0
    back_to_back: bool = False
    all_clear: bool = False
    attack: int = 0
    sent: int = 0
    """The attack that was left after cancelling."""
    garbage: int = 0
    """Rows pushed in afterwards."""


class Well(msgspec.Struct):
    rules: Rules
    seed: int
    board: tuple[int, ...] = EMPTY
    paint: list[str] = []
    """For each row from the bottom, the letter of the piece that each cell came from."""
    queue: list[int] = []
    """The falling piece, the previews, and one more that a first hold reveals."""
    dealt: int = 0
    hold: int = NO_PIECE
    combo: int = 0
    back_to_back: bool = False
    incoming: list[tuple[float, int, int]] = []
    """When each batch of garbage is ready, its rows, and its gap."""
    batches: int = 0
    placed: int = 0
    lines: int = 0
    points: int = 0
    attack: int = 0
    topped_out: bool = False
    last: Outcome = Outcome()

    @property
    def level(self) -> int:
        return self.rules.first_level + (self.lines // 10 if self.rules.speeds_up else 0)

    def situation(self) -> Situation:
        return Situation(
            self.rules,
            self.board,
            self.queue[0],
            tuple(self.queue[1 : 1 + self.rules.previews]),
            self.hold,
            has_hold=self.rules.modern,
            may_hold=self.rules.modern,
            combo=self.combo,
            back_to_back=self.back_to_back,
            incoming=sum(rows for _, rows, _ in self.incoming),
        )

    def fill_queue(self) -> None:
        while len(self.queue) < self.rules.previews + 2:
            number, place = divmod(self.dealt, DEAL)
            self.queue.append(int(deal(self.seed, self.rules.modern, number)[place]))
            self.dealt += 1

    def play(self, placement: Placement, time: float) -> None:
        falling = self.queue.pop(0)
        if placement.held:
            if self.hold == NO_PIECE:
                self.queue.pop(0)
            self.hold = falling
        self.fill_queue()
        self.place(placement, time)
        self.topped_out = self._sticks_out(placement) or not self._has_room()

    def place(self, placement: Placement, time: float) -> None:
        """Lock a piece, score it, and settle garbage."""
        cleared, spin = self._lock(placement), placement.spin
        lines, combo, all_clear = len(cleared), self.combo, not any(self.board)
        strength = int(attack(lines, spin, combo, self.back_to_back, all_clear))
        chained = self.back_to_back and is_difficult(lines, spin)
        self.points += points(lines, spin, combo, chained) * self.level + placement.drop_points
        self.placed += 1
        self.lines += lines
        self.attack += strength
        self.combo = combo + 1 if lines else 0
        if lines:
            self.back_to_back = is_difficult(lines, spin)
        sent, garbage = self._cancel(strength), 0 if lines else self._take_garbage(time)
        combo = combo if lines else 0
        self.last = Outcome(cleared, spin, combo, chained, all_clear, strength, sent, garbage)

    def receive(self, rows: int, time: float) -> None:
        self.incoming.append((time + GARBAGE_DELAY, rows, garbage_gap(self.seed, self.batches)))
        self.batches += 1

    def _lock(self, placement: Placement) -> tuple[int, ...]:
        pose = pose_of(LETTERS.index(placement.piece), placement.cells)
        if pose is None or not fits(self.board, *pose):
            raise ValueError(f"{placement} does not fit")
        board = list(self.board)
        full = int(lock(board, *pose))
        self.board = tuple(map(int, board))
        for x, y in placement.cells:
            self.paint += [BLANK_ROW] * (y + 1 - len(self.paint))
            self.paint[y] = self.paint[y][:x] + placement.piece + self.paint[y][x + 1 :]
        if full:
            self.paint = [row for y, row in enumerate(self.paint) if not full >> y & 1]
        return tuple(y for y in range(full.bit_length()) if full >> y & 1)

    def _cancel(self, strength: int) -> int:
        while strength and self.incoming:
            strength -= self._remove_incoming(strength)
        return strength

    def _take_garbage(self, time: float) -> int:
        taken = 0
        while self.incoming and self.incoming[0][0] <= time and taken < MOST_GARBAGE_AT_ONCE:
            gap = self.incoming[0][2]
            rows = self._remove_incoming(MOST_GARBAGE_AT_ONCE - taken)
            self.board = tuple(
                (column << rows | (0 if x == gap else (1 << rows) - 1)) & ((1 << ROWS) - 1)
                for x, column in enumerate(self.board)
            )
            row = GARBAGE_MARK * gap + "." + GARBAGE_MARK * (WIDTH - 1 - gap)
            self.paint = ([row] * rows + self.paint)[:ROWS]
            taken += rows
        return taken

    def _remove_incoming(self, most: int) -> int:
        ready, rows, gap = self.incoming.pop(0)
        if rows > most:
            self.incoming.insert(0, (ready, rows - most, gap))
        return min(rows, most)

    def _sticks_out(self, placement: Placement) -> bool:
        above = [y >= self.rules.height for _, y in placement.cells]
        return all(above) if self.rules.modern else any(above)

    def _has_room(self) -> bool:
        if self.rules.modern:
            return fits(self.board, *spawn(self.queue[0], self.rules.height))
        return can_drop(self.board, self.queue[0], self.rules.height)
