//! Reads Faxanadu ROM images and patches.
