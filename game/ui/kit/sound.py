"""Short sounds, synthesised. With no sound device the game is silent."""

from typing import NamedTuple

import numpy as np
import pygame

RATE = 44_100


class Tone(NamedTuple):
    notes: tuple[float, ...]
    """Semitones from concert A, played one after another."""
    seconds: float
    loudness: float = 0.3
    slide: float = 0
    """Semitones that each note bends by."""
    noise: float = 0


TONES = {
    "focus": Tone((7,), 0.035, 0.08),
    "accept": Tone((3, 10), 0.09, 0.18),
    "back": Tone((3, -4), 0.08, 0.14),
    "refuse": Tone((-17, -18), 0.1, 0.25),
    "count": Tone((3,), 0.16, 0.22),
    "go": Tone((15,), 0.35, 0.24),
    "move": Tone((-2,), 0.03, 0.09),
    "turn": Tone((5,), 0.045, 0.12, slide=4),
    "swap": Tone((-2, 5), 0.06, 0.15),
    "land": Tone((-21,), 0.11, 0.4, slide=-9, noise=0.25),
    "slide": Tone((10,), 0.16, 0.1, slide=-7, noise=0.3),
    "collect": Tone((3, 7, 10), 0.16, 0.24),
    "triumph": Tone((3, 7, 10, 15, 19), 0.24, 0.28),
    "rumble": Tone((-29,), 0.28, 0.45, slide=-4, noise=0.5),
    "crash": Tone((-17,), 0.55, 0.5, slide=-22, noise=0.7),
    "reward": Tone((10, 17), 0.13, 0.26),
    "punish": Tone((-12,), 0.17, 0.32, slide=-5),
    "ask": Tone((5, 9), 0.1, 0.1, slide=2),
    "win": Tone((3, 7, 10, 15, 10, 15, 19), 0.34, 0.28),
    "lose": Tone((3, -2, -6, -9), 0.38, 0.24),
}


def synthesise(tone: Tone, pitch: int = 0) -> np.ndarray:
    time = np.arange(int(tone.seconds * RATE)) / RATE
    share, step = time / tone.seconds, int(min(tone.seconds / 2, 0.09) * RATE)
    envelope = np.minimum(time / 0.003, 1) * (1 - share) ** 2.5
    hiss = np.convolve(np.random.default_rng(0).normal(size=len(time)), np.ones(16) / 8, "same")
    wave = np.zeros(len(time) + step * len(tone.notes))
    for number, note in enumerate(tone.notes):
        phase = 2 * np.pi * np.cumsum(440 * 2 ** ((note + pitch + tone.slide * share) / 12)) / RATE
        voice = np.sin(phase) + 0.25 * np.sin(2 * phase) + 0.1 * np.sin(3 * phase)
        wave[number * step :][: len(time)] += envelope * (voice + tone.noise * (hiss - voice))
    return (np.tanh(wave * tone.loudness) * 32_000).astype(np.int16)


def _sound(name: str, pitch: int) -> pygame.Sound:
    return pygame.Sound(buffer=synthesise(TONES[name], pitch).tobytes())


class Speaker:
    def __init__(self) -> None:
        self.volume = 0.0
        self._sounds: dict[tuple[str, int], pygame.Sound] = {}
        self._open = False

    def open(self) -> None:
        try:
            pygame.mixer.init(RATE, -16, 1, 512, allowedchanges=0)
        except pygame.error:
            return
        pygame.mixer.set_num_channels(16)
        self._sounds = {(name, 0): _sound(name, 0) for name in TONES}
        self._open = True

    def play(self, name: str, pitch: int = 0) -> None:
        """One of TONES, raised by so many semitones."""
        if self._open and self.volume:
            if (name, pitch) not in self._sounds:
                self._sounds[name, pitch] = _sound(name, pitch)
            self._sounds[name, pitch].set_volume(self.volume**2)
            self._sounds[name, pitch].play()
