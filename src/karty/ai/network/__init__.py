"""The bot that taught itself: what its network is shown, its weights, and its strategy."""
