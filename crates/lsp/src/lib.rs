//! The language server for behaviour scripts.
