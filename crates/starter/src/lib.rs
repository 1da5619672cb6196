//! The starter pack: creatures, rooms and art that need no ROM.
