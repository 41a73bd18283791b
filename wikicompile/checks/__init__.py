"""What is wrong with a game: one function a check."""
