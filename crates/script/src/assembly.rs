//! The pipeline from source text to a program.

use crate::codes::Report;
use crate::lints::{self, Subject};
use crate::{Diagnostic, Loader, Location, Program, Sources, Symbol, Token};
use crate::{diagnostic, encode, link, syntax};
use faxsprite_engine::data::sprite_ids::GAME_NAMES;
use faxsprite_engine::data::{GameData, MOST_KINDS, SPRITE_KINDS, Tables};
use faxsprite_engine::names::same_name;
use faxsprite_rom::Rom;
use faxsprite_rom::space::Reserved;

#[derive(Clone, Copy, Default)]
pub struct Options<'a> {
    /// The tables that the program will be applied to. With none, both script regions are free.
    pub base: Option<&'a Tables>,
    /// By id, as in `GameData::sprite_names`. With none, they are the game's.
    pub sprite_names: Option<&'a [String]>,
    /// The game that `base` belongs to. With none, kinds, placings and pictures are only parsed.
    pub game: Option<&'a GameData>,
    /// The ROM of that game, in which the changes must find room.
    pub rom: Option<&'a Rom>,
    /// A second game whose names to accept, for a file that may be meant for either.
    pub other_game: Option<&'a GameData>,
    /// Lets the file leave sprites out, which then keep their scripts. No effect on a whole file.
    pub partial: bool,
    /// Makes warnings of the errors that Echoes of Eolis lets through.
    pub allow_hazards: bool,
    /// Allows overwriting bytes that seem to belong to another patch.
    pub overwrite: bool,
    /// Bytes that are not to be used, beside those of the file's `.reserve` lines.
    pub reserved: &'a [Reserved],
}

impl<'a> Options<'a> {
    /// For a whole or partial file that is to run on this data.
    pub fn over(data: &'a GameData) -> Options<'a> {
        Options {
            base: Some(&data.tables),
            sprite_names: Some(&data.sprite_names),
            game: Some(data),
            partial: true,
            ..Options::default()
        }
    }

    pub(crate) fn named_sprites(&self) -> impl Iterator<Item = (u8, &'a str)> + use<'a> {
        let listed = |names: &'a [String]| (0..=u8::MAX).zip(names.iter().map(String::as_str));
        let game = (0..=u8::MAX).zip(GAME_NAMES).take(if self.sprite_names.is_none() {
            usize::MAX
        } else {
            0
        });
        let all = game
            .chain(listed(self.sprite_names.unwrap_or_default()))
            .chain(listed(self.other_game.map_or(&[], |game| &game.sprite_names)));
        all.filter(|&(id, name)| id < MOST_KINDS && !name.is_empty())
    }

    /// The sprite with this name, whatever its case, hyphens and underscores.
    pub fn sprite_named(&self, name: &str) -> Option<u8> {
        self.named_sprites().find(|(_, known)| same_name(known, name)).map(|(id, _)| id)
    }

    /// The sprite with this name or number.
    pub fn sprite(&self, text: &str) -> Option<u8> {
        let id = encode::whole_number(text).and_then(|number| u8::try_from(number).ok());
        id.filter(|&id| id < SPRITE_KINDS || self.name_of(id).is_some())
            .or_else(|| self.sprite_named(text))
    }

    pub(crate) fn name_of(&self, id: u8) -> Option<&'a str> {
        self.named_sprites().find(|&(known, _)| known == id).map(|(_, name)| name)
    }

    /// A note that lists the three sprites with the most bytes of `what`.
    pub(crate) fn largest(&self, what: &str, sizes: impl Iterator<Item = (u8, usize)>) -> String {
        let mut sizes = Vec::from_iter(sizes);
        sizes.sort_by_key(|&(_, size)| std::cmp::Reverse(size));
        let each =
            sizes.iter().take(3).map(|&(id, size)| format!("{} has {size}", self.describe(id)));
        format!("the most bytes of {what}: {}", Vec::from_iter(each).join(", "))
    }

    pub(crate) fn describe(&self, id: u8) -> String {
        self.name_of(id)
            .map_or_else(|| format!("sprite {id}"), |name| format!("sprite {id} ({name})"))
    }
}

/// All that is known about a script, whether or not it has errors.
#[derive(Clone, Debug)]
pub struct Assembly {
    pub sources: Sources,
    /// In the order of the source.
    pub diagnostics: Vec<Diagnostic>,
    /// `None` if there is an error.
    pub program: Option<Program>,
    /// The labels and constants that the files define.
    pub symbols: Vec<Symbol>,
    /// The tokens of all the files, as [`tokens`](crate::tokens) gives them.
    pub tokens: Vec<Token>,
    /// The paths of the sheets that were read, and of the JSON beside them.
    pub pictures: Vec<String>,
    /// It has kinds, placings or pictures, and there was no game to check them against.
    pub needs_game: bool,
    pub(crate) sprites: Vec<(u8, String)>,
    pub(crate) outline: crate::rewrite::Outline,
    pub(crate) animations: Vec<String>,
}

/// Assembles, links and checks a script. `name` is its path, from which includes are found.
pub fn assemble(
    name: &str,
    text: &str,
    loader: &mut dyn Loader,
    options: &Options<'_>,
) -> Assembly {
    let mut sources = Sources::default();
    sources.add(name, text);
    let mut report = Report::new(options.allow_hazards);
    let tree = syntax::parse(&mut sources, loader, &mut report);
    let (mut module, symbols) = encode::encode(&tree, &sources, options, &mut report);
    module.world.find_unchanged_art(&sources, options);
    let world = &module.world;
    if let Some(other) = options.other_game.filter(|_| world.is_for_other_game && !world.is_empty())
    {
        let Options { partial, allow_hazards, overwrite, reserved, .. } = *options;
        return assemble(
            name,
            text,
            loader,
            &Options { partial, allow_hazards, overwrite, reserved, ..Options::over(other) },
        );
    }
    let mut names = Vec::from_iter(
        (0..MOST_KINDS).map(|id| options.name_of(id).unwrap_or_default().to_owned()),
    );
    world.kinds.iter().for_each(|kind| names[usize::from(kind.id)].clone_from(&kind.name));
    let reserved = &[options.reserved, &module.reserved].concat();
    let options = &Options { sprite_names: Some(&names), reserved, ..*options };
    let linked = link::link(&module, options, &mut report);
    let is_linked = linked.is_some();
    let program = linked.or_else(|| link::flat(&module, options)).map(|layout| {
        let mut program = Program::new(&module, &symbols, &layout, options);
        let subject = Subject::new(&module, &program, &layout.addresses, is_linked, options);
        lints::check(&subject, &mut report);
        if !is_linked {
            // Unlinked code is laid out flat, and would overwrite the game's tables.
            program.code.clear();
        }
        if !world.is_empty() {
            program.built = world.build(&program, &sources, options, &mut report).map(Into::into);
        }
        lints::check_tiles(&program, options, &mut report);
        program
    });
    let mut sprites =
        Vec::from_iter(options.named_sprites().map(|(id, name)| (id, name.to_owned())));
    let mut seen = std::collections::HashSet::new();
    sprites.retain(|sprite| seen.insert(sprite.clone()));
    let needs_game = options.game.is_none() && !world.is_empty();
    Assembly {
        program: program.filter(|_| !report.has_errors()),
        diagnostics: report.finish(),
        outline: crate::rewrite::Outline::new(&tree, &sources, world, options),
        sources,
        symbols,
        tokens: tree.tokens,
        pictures: tree
            .pictures
            .into_iter()
            .flat_map(|it| [it.path].into_iter().chain(it.json.map(|(path, _)| path)))
            .collect(),
        needs_game,
        sprites,
        animations: module.animation_names.into_iter().map(|(_, name)| name).collect(),
    }
}

impl Assembly {
    pub fn has_errors(&self) -> bool {
        self.program.is_none()
    }

    /// The diagnostics as rustc shows them; empty if there are none.
    pub fn render(&self, colour: bool) -> String {
        diagnostic::render(&self.diagnostics, &self.sources, colour)
    }

    pub fn to_json(&self) -> String {
        diagnostic::to_json(&self.diagnostics, &self.sources)
    }

    /// Where the instruction that holds this address is written.
    pub fn locate(&self, address: u16) -> Option<Location<'_>> {
        Some(self.sources.locate(self.program.as_ref()?.span_at(address)?))
    }
}
