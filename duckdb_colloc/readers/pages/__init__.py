"""Web pages as a browser shows them. Only this folder knows turbohtml."""
