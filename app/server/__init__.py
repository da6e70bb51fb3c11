"""The HTTP server: its routes, middleware, health checks, load shedding and shutdown."""
