//! A main file assembled with its includes, and its places in the protocol's terms.

use crate::path::{self, Key};
use crate::position;
use crate::settings::{Settings, SpriteNames};
use faxsprite_engine::GameData;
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
    pub fn assemble(name: &str, text: &str, loader: &mut dyn Loader, settings: Settings) -> Script {
        let game = match settings.sprite_names {
            SpriteNames::Both => Options { other_game: Some(&STARTER), ..Options::default() },
            SpriteNames::Game => Options::default(),
            SpriteNames::Starter => Options::over(&STARTER),
        };
        let options = Options {
            partial: settings.partial.unwrap_or(false),
            allow_hazards: settings.allow_hazards,
            ..game
        };
        let mut assembly = assemble(name, text, loader, &options);
        if settings.partial.is_none() && entrypoints(&assembly).count() <= MOST_IN_PARTIAL_FILE {
            assembly = assemble(name, text, loader, &Options { partial: true, ..options });
            // A new file, or one of constants, need not name a sprite.
            assembly.diagnostics.retain(|each| each.code != "missing_entrypoint");
        }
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
