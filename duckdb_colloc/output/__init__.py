"""What reaches a terminal, a spreadsheet or a file."""
