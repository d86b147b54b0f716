"""Each player's chance of winning: exact where the game has few enough positions, otherwise simulated."""
