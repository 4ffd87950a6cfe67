"""Draw assets/icon.* from the mascot:  uv run --with pillow packaging/draw_icons.py"""

import pygame
from PIL import Image
from project import HERE, ROOT

from game.ui.kit.faces import portrait
from game.ui.kit.theme import GROUND
from game.ui.window import MASCOT

LARGEST = 2048
MAC_MARGIN = LARGEST // 10  # macOS icons leave about this much room around them

surface = portrait(MASCOT, "pleased", LARGEST)
face = Image.frombytes("RGBA", surface.size, pygame.image.tobytes(surface, "RGBA"))
face.resize((256, 256)).save(ROOT / "assets/icon.png", optimize=True)
face.save(ROOT / "assets/icon.ico", sizes=[(n, n) for n in (16, 24, 32, 48, 64, 256)])
spaced = face.crop((-MAC_MARGIN, -MAC_MARGIN, LARGEST + MAC_MARGIN, LARGEST + MAC_MARGIN))
spaced.save(ROOT / "assets/icon.icns")

side = Image.new("RGB", (164, 314), GROUND)  # beside the Windows installer's first page
small = face.resize((120, 120))
side.paste(small, (22, 70), small)
side.quantize().save(HERE / "setup-side.bmp")
