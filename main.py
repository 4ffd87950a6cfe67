"""Open the game, or run one of its commands."""

from game.cli.main import main

if __name__ == "__main__":
    main()
