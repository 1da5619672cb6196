//! Holds faxsprite against the game running in the `tetanes-core` emulator. All of it is in `tests/`.
