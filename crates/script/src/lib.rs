//! The behaviour script language: assembler, checker and extractor. It does no I/O.
//!
//! [`assemble`] takes text through `syntax` (statements), `encode` (bytes), `link` (addresses),
//! `lints` (what the console would do) and `world` (kinds, screens and pictures). No stage stops at a
//! mistake, so one run reports them all.
//!
//! ```
//! use faxsprite_engine::data::Tables;
//! use faxsprite_script::{NoIncludes, Options, assemble};
//!
//! let text = ".entrypoint zombie\nBehavior_WalkForward ticks=0 speed=1.5\nEnd";
//! let options = Options { partial: true, ..Options::default() };
//! let assembly = assemble("zombie.basm", text, &mut NoIncludes, &options);
//! assert_eq!(assembly.render(false), "");
//! let mut tables = Tables::zeroed();
//! assembly.program.unwrap().apply(&mut tables);
//! ```

mod aseprite;
mod assembly;
mod bytecode;
mod codes;
pub mod diagnostic;
mod editor;
mod encode;
mod extract;
mod flow;
mod language;
mod link;
mod lints;
mod listing;
mod program;
mod reach;
mod reference;
mod rewrite;
mod source;
mod suspects;
mod syntax;
mod text;
mod tunables;
mod world;

pub use assembly::{Assembly, Options, assemble};
pub use bytecode::{behaviours_in_script, instructions_from, script_bytes};
pub use diagnostic::{Diagnostic, Severity};
pub use editor::{Completion, Hover, Symbol, SymbolKind};
pub use extract::{Extracted, extract, extract_game, extract_sprite, requoted, with_plain_names};
pub use lints::made_in_script;
pub use program::{Free, Label, Placed, Program};
pub use reference::reference;
pub use rewrite::{Rewrite, Setting};
pub use source::{FileId, Location, SourceFile, Sources, Span};
pub use suspects::{Likelihood, Suspect};
pub use syntax::{Loader, NoIncludes, Token, TokenKind, has_code, paths_in, tokens};
pub use text::{NotText, SOURCE_LIMIT, decode};
pub use tunables::{owners_in_script, tunables_reference};
