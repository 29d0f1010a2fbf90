"""Who speaks, in transcripts and subtitles."""
