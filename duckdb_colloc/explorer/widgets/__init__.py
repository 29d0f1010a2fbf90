"""What pages are made of: forms, pickers, grids and pictures."""
