"""Text that comes in tokens: one to a line, tagged, or in lists."""
