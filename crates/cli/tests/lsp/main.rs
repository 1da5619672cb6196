//! `faxsprite lsp`, over its real standard input and output.

mod editor;
mod features;
mod projects;
mod protocol;
