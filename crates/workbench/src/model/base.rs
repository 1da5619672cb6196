//! The game that the scripts are laid over: the starter pack, or a ROM with its patches.

use super::{Document, FileKind, file_name};
use anyhow::{Context, Result};
use faxsprite_play::{EngineChoice, Game, NoFiles, Script};
use faxsprite_rom::Rom;
use faxsprite_script::{Assembly, Diagnostic};
use std::sync::{Arc, LazyLock, OnceLock};

const ONLY_CODE: &str = "\
; An earlier build's kinds, art, stats and placings stay in this ROM, and are not listed
; here. `faxsprite extract` writes a file with those too, which fits a clean ROM.

";

/// The bytes of a ROM, patch, movie or picture.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Binary {
    pub kind: FileKind,
    pub digest: String,
    pub bytes: Arc<[u8]>,
}

impl Binary {
    pub fn new(kind: FileKind, bytes: &[u8]) -> Binary {
        Binary { kind, digest: digest(bytes), bytes: bytes.into() }
    }
}

/// FNV-1a. It is stored, so it must not change with the compiler.
pub(super) fn digest(bytes: &[u8]) -> String {
    let mix = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01B3);
    format!("{:016x}", bytes.iter().fold(0xCBF2_9CE4_8422_2325, mix))
}

#[derive(Clone)]
pub(super) struct Base {
    pub game: Game,
    /// The source of the scripts that it comes with.
    pub own: Document,
    /// The problems that those scripts have already, which do not count as the user's.
    problems: OnceLock<Vec<Signature>>,
}

/// Whether a problem is an error, its code, and the words that it points at.
type Signature = (bool, &'static str, String);

impl Base {
    pub fn starter() -> Arc<Base> {
        static STARTER: LazyLock<Arc<Base>> = LazyLock::new(|| {
            // Its scripts are the first document, and would otherwise have two sources.
            let game = Game::from_data(faxsprite_starter::data());
            let own = Document::new(faxsprite_starter::SCRIPTS_NAME, faxsprite_starter::SCRIPTS);
            Arc::new(Base { game, own, problems: OnceLock::new() })
        });
        STARTER.clone()
    }

    pub fn of_rom(name: &str, rom: Rom, engine: EngineChoice) -> Result<Arc<Base>> {
        let game = Game::from_rom(rom).with_context(|| format!("cannot load {name}"))?;
        let mut text = faxsprite_script::extract(&game.data().tables, &game.data().sprite_names);
        // Its other lines would add to those of the user's script, which should replace them.
        text.insert_str(0, if game.data().notes.is_empty() { "" } else { ONLY_CODE });
        let own = Document::new(format!("{}/scripts.basm", file_name(name)), &text);
        Ok(Arc::new(Base { game: game.with_engine(engine)?, own, problems: OnceLock::new() }))
    }

    /// Its scripts, as a file that is newly opened.
    pub fn open_own(&self) -> Document {
        Document::new(&self.own.name, self.own.text())
    }

    /// The problems of an assembly that the game's own scripts do not have in the same form.
    pub fn new_problems<'a>(&self, assembly: &'a Assembly) -> Vec<&'a Diagnostic> {
        if assembly.diagnostics.is_empty() {
            return Vec::new();
        }
        let mut own = Vec::from_iter(self.problems.get_or_init(|| {
            let script = Script::inline(&self.own.name, "");
            let own = self.game.assemble(&script, self.own.text(), &mut NoFiles);
            own.diagnostics.iter().map(|problem| known(&own, problem)).collect()
        }));
        let is_new = |problem: &&Diagnostic| {
            let problem = known(assembly, problem);
            own.iter().position(|&it| *it == problem).map(|at| own.swap_remove(at)).is_none()
        };
        assembly.diagnostics.iter().filter(is_new).collect()
    }

    /// Warnings about the ROM, such as edited code.
    pub fn notices(&self) -> impl Iterator<Item = String> {
        let notices = self.game.notices().into_iter();
        notices.map(|notice| match notice.code {
            // The long list of routines is on the engine's label.
            "edited_code" => notice.message,
            _ => [vec![notice.message], notice.notes].concat().join("; "),
        })
    }
}

fn known(assembly: &Assembly, problem: &Diagnostic) -> Signature {
    let words = problem.span.map_or("", |span| &assembly.sources[span]);
    (problem.is_error(), problem.code, words.into())
}
