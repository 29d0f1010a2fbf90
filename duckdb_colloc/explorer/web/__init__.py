"""The server, its guards and its downloads."""
