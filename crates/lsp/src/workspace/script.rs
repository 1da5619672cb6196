//! A main file assembled with its includes, and its places in the protocol's terms.

use crate::path::{self, Key};
use crate::position;
use crate::settings::{Settings, SpriteNames};
use faxsprite_engine::GameData;
use faxsprite_play::LoadedRom;
use faxsprite_script::{Assembly, FileId, Loader, Options, Span, TokenKind, assemble};
use lsp_types::Range;
use std::sync::LazyLock;

/// A script with more entrypoints than this, half of the game's, was meant to have them all.
const MOST_IN_PARTIAL_FILE: usize = 50;

static STARTER: LazyLock<GameData> = LazyLock::new(faxsprite_starter::data);

pub struct Script {
    pub assembly: Assembly,
    /// By [`FileId`].
    pub keys: Vec<Key>,
}

impl Script {
    pub fn assemble(
        name: &str,
        text: &str,
        loader: &mut dyn Loader,
        settings: &Settings,
        game: Option<&LoadedRom>,
    ) -> Script {
        let mut assemble_for = |game: Options<'_>| {
            let partial = settings.partial.unwrap_or(true);
            let options = Options { partial, allow_hazards: settings.allow_hazards, ..game };
            let mut assembly = assemble(name, text, loader, &options);
            if settings.partial.is_some() {
                return assembly;
            }
            if entrypoints(&assembly).count() > MOST_IN_PARTIAL_FILE {
                drop(assembly);
                return assemble(name, text, loader, &Options { partial: false, ..options });
            }
            // A new file, or one of constants, need not name a sprite.
            assembly.diagnostics.retain(|each| each.code != "missing_entrypoint");
            assembly
        };
        let on_rom = game.map(LoadedRom::options);
        let both = || Options { other_game: Some(&STARTER), ..Options::default() };
        let assembly = match (settings.sprite_names, on_rom) {
            (SpriteNames::Starter, _) => assemble_for(Options::over(&STARTER)),
            (SpriteNames::Game, _) => assemble_for(on_rom.unwrap_or_default()),
            (SpriteNames::Both, None) => assemble_for(both()),
            (SpriteNames::Both, Some(on_rom)) => Some(assemble_for(on_rom))
                .filter(|assembly| !is_for_starter(assembly, &on_rom))
                .unwrap_or_else(|| assemble_for(both())),
        };
        let keys = assembly.sources.files().map(|(_, file)| Key::of_path(file.name())).collect();
        Script { assembly, keys }
    }

    pub fn file(&self, key: &Key) -> Option<FileId> {
        self.keys.iter().position(|each| each == key).map(FileId)
    }

    pub fn key(&self, file: FileId) -> &Key {
        &self.keys[file.0]
    }

    pub fn range(&self, span: Span) -> Range {
        let file = &self.assembly.sources[span.file];
        Range::new(position::from_offset(file, span.start), position::from_offset(file, span.end))
    }

    /// Where the sprite of each `.entrypoint` is named.
    pub fn entrypoints(&self) -> impl Iterator<Item = Span> {
        entrypoints(&self.assembly)
    }

    pub(super) fn uri(&self, file: FileId) -> Option<lsp_types::Uri> {
        path::to_uri(self.assembly.sources[file].name())
    }
}

fn entrypoints(assembly: &Assembly) -> impl Iterator<Item = Span> {
    assembly.tokens.array_windows().filter_map(|[directive, sprite]| {
        let is_entrypoint = sprite.kind == TokenKind::Sprite
            && assembly.sources[directive.span].eq_ignore_ascii_case(".entrypoint");
        is_entrypoint.then_some(sprite.span)
    })
}

/// Whether it fails on the ROM, and names a sprite that only the starter pack has.
fn is_for_starter(assembly: &Assembly, on_rom: &Options<'_>) -> bool {
    let starter = Options::over(&STARTER);
    let sprites = assembly.tokens.iter().filter(|token| token.kind == TokenKind::Sprite);
    let mut names = sprites.map(|token| &assembly.sources[token.span]);
    assembly.has_errors()
        && names.any(|name| on_rom.sprite(name).is_none() && starter.sprite(name).is_some())
}
