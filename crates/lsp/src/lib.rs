//! The language server for behaviour scripts. It only translates: `faxsprite-script` has the answers.
//!
//! `server` keeps the protocol's order and routes each message, `workspace` knows which files make
//! up which script, and `features` has a file for each kind of answer.

mod features;
mod path;
mod position;
mod server;
mod settings;
mod transport;
mod workspace;

pub use server::{Ending, serve};
