"""What screens are drawn with. It knows nothing of games or agents."""
