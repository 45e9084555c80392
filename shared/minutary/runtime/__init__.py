"""What any module may need: settings, the clock, concurrency and the request's context."""
