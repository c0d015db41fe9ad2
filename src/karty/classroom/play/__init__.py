"""The games: the `coordinator` draws the `schedule` and sends workers each `batch`."""
