//! Runs a ROM's own code on an emulated 6502.
