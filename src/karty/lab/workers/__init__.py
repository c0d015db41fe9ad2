"""Where batches of games are played: threads, processes or a cluster."""
