"""Agent cards, leagues, notifications and tournaments, with no server and no accounts."""
