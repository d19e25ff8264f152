"""The connection, the file and the migrations. Each feature keeps its own SQL."""
