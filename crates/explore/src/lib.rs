//! Sweeps a whole game for trouble, and searches for inputs.
