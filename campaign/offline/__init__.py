"""The server's part in keeping a result on a phone that has no signal. The phone's part is in static/offline/."""
