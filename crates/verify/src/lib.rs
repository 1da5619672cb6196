//! Holds the native engine against the original's code.
