"""Characters as text or bytes: HERO Designer files, the native file and write-ups."""
