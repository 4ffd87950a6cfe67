"""Lines of text in several scripts."""

import pygame
from hypothesis import given
from hypothesis import strategies as st

from game.ui.kit import text
from game.ui.kit.theme import REGULAR, WHITE


def setup_module():
    pygame.font.init()
    text.forget()


def ink(picture):
    return picture.subsurface(picture.get_bounding_rect())


def test_english_beside_a_chinese_name_keeps_the_bundled_font():
    alone, mixed = (text.picture(t, REGULAR, 17, WHITE, 0) for t in (" won", "学生 won"))
    end = mixed.subsurface(mixed.width - alone.width, 0, alone.width, mixed.height)
    assert pygame.image.tobytes(ink(end), "RGBA") == pygame.image.tobytes(ink(alone), "RGBA")


@given(st.text("ab Zoë学校한ش🙂", max_size=60))
def test_wrapping_loses_no_letter_and_every_line_fits(words):
    lines = text.wrapped(words, REGULAR, 17, 120)
    assert "".join(lines).replace(" ", "") == words.replace(" ", "")
    assert all(text.picture(line, REGULAR, 17, WHITE, 0).width <= 120 for line in lines)
