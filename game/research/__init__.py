"""The games as Gymnasium and PettingZoo environments, and Gymnasium's tasks as a game.

Importing this package registers `understudy/Tetris-v0` and `understudy/Puzzle-v0`.
"""

import gymnasium

gymnasium.register(
    "understudy/Tetris-v0",
    "game.research.tetris:TetrisEnv",
    vector_entry_point="game.research.tetris:TetrisVectorEnv",
)
gymnasium.register("understudy/Puzzle-v0", "game.research.puzzle:PuzzleEnv")
