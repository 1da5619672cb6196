//! Pictures of a screen, with overlays, as pixels, PNG or GIF.
