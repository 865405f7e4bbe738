"""The way in by a link, where a browser shows the guest's app. It needs no pseudo-terminal, so it works on Windows."""
