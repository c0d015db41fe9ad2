"""English and Polish: messages, and cards and events in words."""
