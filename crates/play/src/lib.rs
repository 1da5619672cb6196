//! Games, sessions, scenes and traces.
