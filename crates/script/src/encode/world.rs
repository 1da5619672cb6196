//! Reads `.sprite`, `.place`, `.remove`, `.clear` and `.art`.

use super::number::whole_number;
use super::{Encoder, Entry, Module, Start};
use crate::codes::{BAD_VALUE, NO_ROOM, UNKNOWN_SCREEN};
use crate::diagnostic::quote;
use crate::language::DirectiveKind;
use crate::syntax::{Arguments, StatementKind};
use crate::world::{Art, Entries, Kind, Placing, Removal, addresses_of, entries_of};
use crate::{Options, Span};
use faxsprite_engine::data::tables::SCRIPT_POINTERS;
use faxsprite_engine::data::{
    EditError, GameData, MOST_KINDS, Note, Placement, SPRITE_KINDS, ScreenId, annex,
};
use faxsprite_engine::names::same_name;
use faxsprite_engine::ram::layout::NONE;
use faxsprite_engine::tiles;
use faxsprite_rom::AREA_NAMES;

/// A sprite list holds a position as a block of the screen.
const GRID: i64 = 16;
/// The game removes a sprite that is placed lower.
const LOWEST: i64 = 224;

/// What a kind of an earlier build copied from its model. Notes of version 1 do not record it.
fn copied(game: &GameData, id: u8, like: u8) -> Option<Entries> {
    let noted = game.notes.iter().find_map(|note| match *note {
        Note::Copied(of, entries) if of == id => Some(entries),
        _ => None,
    });
    let is_unchanged = !game.notes.contains(&Note::Stats(like));
    noted.or_else(|| is_unchanged.then(|| entries_of(&game.tables, like)))
}

impl Encoder<'_> {
    /// New names may be used above the lines that give them.
    pub(super) fn declare_kinds(&mut self) {
        // A scratch game that holds only names, to check each new name against.
        let mut named = GameData::empty();
        named.sprite_names.resize(MOST_KINDS.into(), String::new());
        for (id, name) in self
            .options
            .named_sprites()
            .filter(|&(id, name)| self.options.name_of(id) == Some(name))
        {
            named.sprite_names[usize::from(id)] = name.into();
        }
        for statement in &self.tree.statements {
            if let StatementKind::Sprite { directive, sprite, ref arguments, .. } = statement.kind
                && directive.kind == DirectiveKind::Sprite
            {
                self.declare_kind(statement.span, sprite, arguments, &mut named);
            }
        }
    }

    fn declare_kind(
        &mut self,
        span: Span,
        sprite: Span,
        arguments: &Arguments,
        named: &mut GameData,
    ) -> Option<()> {
        let id = match self.number_of(sprite) {
            _ if arguments.get("name") == Some(sprite) => self.pick_id(sprite)?,
            Some(id @ SPRITE_KINDS..MOST_KINDS) => id,
            _ => self.sprite(sprite, false)?,
        };
        let like = arguments.get("like").and_then(|like| self.sprite(like, false));
        let broken = &mut self.module.world.broken;
        if like.is_none_or(|like| broken.contains(&like)) {
            broken.insert(id);
        }
        let name_span = arguments.get("name");
        let name = name_span.map_or(format!("sprite-{id}"), |name| {
            self.sources[name].replace('_', "-").to_lowercase()
        });
        let kinds = &self.module.world.kinds;
        if let Some(first) = kinds.iter().find(|kind| kind.id == id) {
            self.report_twice(span, first.span);
            return None;
        }
        // A copy of a new kind is a copy of that kind's model.
        let like = like.map_or(id, |like| {
            kinds.iter().find(|kind| kind.id == like).map_or(like, |kind| kind.like)
        });
        if let Err(error) = named.rename_sprite(id, &name) {
            let help = if error == EditError::BadName {
                "write one such as `iron-warden`"
            } else {
                "choose another"
            };
            self.report.add(BAD_VALUE.at(name_span.unwrap_or(span), error.to_string()).help(help));
            self.module.world.broken.insert(id);
        }
        let is_made =
            self.options.game.is_some_and(|game| game.notes.contains(&Note::Kind { id, like }));
        let copied = self.options.game.filter(|_| is_made).and_then(|it| copied(it, id, like));
        self.module.world.kinds.push(Kind { span, id, like, name, is_new: !is_made, copied });
        Some(())
    }

    /// Whether it is one of the game's kinds, or one that an earlier build or this file makes.
    pub(super) fn has_kind(&self, id: u8) -> bool {
        id < SPRITE_KINDS
            || self.options.name_of(id).is_some()
            || self.module.world.kinds.iter().any(|kind| kind.id == id)
    }

    fn number_of(&self, sprite: Span) -> Option<u8> {
        whole_number(&self.sources[sprite]).and_then(|number| u8::try_from(number).ok())
    }

    /// The id that a kind of this name has from an earlier build, or else the first free one.
    fn pick_id(&mut self, name: Span) -> Option<u8> {
        /// Ids to avoid: on any screen, the game reads their stats for a sprite that just vanished.
        const MISREAD: [u8; 4] = [38, 39, 53, 54];

        let (game, options) = (self.options.game, Options { other_game: None, ..*self.options });
        let is_made = |&id: &u8| {
            let is_its = |note: &Note| matches!(note, Note::Kind { .. }) && note.id() == Some(id);
            id >= SPRITE_KINDS || game.is_some_and(|game| game.notes.iter().any(is_its))
        };
        let given = self.tree.statements.iter().filter_map(|statement| match statement.kind {
            StatementKind::Sprite { sprite, .. } => self.number_of(sprite),
            _ => None,
        });
        let taken = Vec::from_iter(given.chain(self.module.world.kinds.iter().map(|kind| kind.id)));
        let new = (SPRITE_KINDS..MOST_KINDS).filter(|&id| options.name_of(id).is_none());
        // With no game, any id serves for checking the file.
        let unused: Vec<u8> =
            game.map_or((0..SPRITE_KINDS).collect(), |it| it.free_ids().collect());
        let mut free = new.chain(unused).filter(|id| !taken.contains(id) && !MISREAD.contains(id));
        let id = options.sprite_named(&self.sources[name]).filter(is_made).or_else(|| free.next());
        if id.is_none() {
            let problem = NO_ROOM.at(name, "no id is free for this kind");
            self.report.add(problem.help("give it the id of a kind that it is to replace"));
        }
        id
    }

    pub(super) fn clear(&mut self, span: Span, screen: Span) {
        let screen = self.screen(screen);
        self.module.world.clearings.extend(screen.map(|screen| (span, screen)));
    }

    /// A new kind has the script and the numbers of its model, where the file gives it none.
    pub(super) fn share_scripts(&mut self) {
        let Some(base) = self.options.base else { return };
        let Module { world, entries, stats, .. } = &mut self.module;
        let has_shared_art = self.options.game.is_some() && tiles::shared(base).next().is_some();
        world.moves_art = has_shared_art && !(entries.is_empty() && stats.is_empty());
        for kind in world.kinds.iter_mut().filter(|kind| !world.broken.contains(&kind.id)) {
            let (span, own) = (kind.span, base.word(SCRIPT_POINTERS, kind.id));
            // The model's script may have changed since the earlier build.
            let stays =
                !kind.is_new && kind.copied.is_none_or(|it| it.starts_with(&own.to_le_bytes()));
            let script = if stays { own } else { base.word(SCRIPT_POINTERS, kind.like) };
            let is_given = entries.contains_key(&kind.id);
            entries.entry(kind.id).or_insert(Entry { span, start: Start::Address(script) });
            let Some(copied) = &mut kind.copied else { continue };
            if !is_given {
                copied[..2].copy_from_slice(&script.to_le_bytes());
            }
            for (address, &byte) in addresses_of(kind.id).zip(&*copied).skip(2) {
                address.into_iter().for_each(|at| _ = stats.entry(at).or_insert((byte, span)));
            }
        }
    }

    pub(super) fn place(
        &mut self,
        span: Span,
        screen: Span,
        id: u8,
        arguments: &Arguments,
    ) -> Option<()> {
        let (screen, x, y) = (
            self.screen(screen),
            self.on_grid(arguments, "x", 240),
            self.on_grid(arguments, "y", LOWEST),
        );
        let value = match arguments.get("dialogue") {
            Some(text) => self.within(text, 0, i64::from(NONE) - 1, "a dialogue")?.0 as u8,
            None => NONE,
        };
        self.module.world.placings.push(Placing {
            span,
            screen: screen?,
            sprite: Placement { id, x: x?, y: y?, value },
        });
        Some(())
    }

    pub(super) fn remove(
        &mut self,
        span: Span,
        screen: Span,
        id: u8,
        arguments: &Arguments,
    ) -> Option<()> {
        let [x, y] = ["x", "y"]
            .map(|name| Some(self.within(arguments.get(name)?, 0, 255, "a position")?.0 as u8));
        let screen = self.screen(screen)?;
        self.module.world.removals.push(Removal { span, screen, id, x, y });
        Some(())
    }

    pub(super) fn art(
        &mut self,
        span: Span,
        path: Span,
        id: u8,
        arguments: &Arguments,
    ) -> Option<()> {
        let mut number = |name, low, high| {
            Some(self.within(arguments.get(name)?, low, high, &format!("`{name}`"))?.0)
        };
        let [x, y, pivot] = ["origin_x", "origin_y", "pivot_x"]
            .map(|name| number(name, -128, 255).map(|at| at as i32));
        let poses = number("poses", 1, annex::MOST_POSES as i64).map(|poses| poses as usize);
        if let Some(first) = self.module.world.arts.iter().find(|art| art.id == id) {
            self.report_twice(span, first.span);
            return None;
        }
        let file = self.tree.pictures.iter().find(|picture| picture.span == path)?.bytes.clone();
        self.module.world.arts.push(Art {
            span,
            path,
            id,
            file,
            origin: [x, y],
            pivot,
            poses,
            is_as_it_is: false,
        });
        Some(())
    }

    fn on_grid(&mut self, arguments: &Arguments, name: &str, highest: i64) -> Option<u8> {
        let (value, span) =
            self.within(arguments.get(name)?, 0, highest, &format!("a placed sprite's `{name}`"))?;
        let below = value - value % GRID;
        if below != value {
            let problem =
                BAD_VALUE.at(span, format!("the game places sprites on a grid of {GRID} pixels"));
            self.report.add(problem.help(format!("give {below} or {}", below + GRID)));
            return None;
        }
        Some(value as u8)
    }

    /// `AREA:N`, with the area by name or number, or the name of a pack's screen.
    fn screen(&mut self, span: Span) -> Option<ScreenId> {
        let text = &self.sources[span];
        let number = |text: &str| whole_number(text).and_then(|number| u8::try_from(number).ok());
        let index = |wanted: &str, names: &mut dyn Iterator<Item = &str>| {
            number(wanted).or_else(|| {
                (0..=u8::MAX)
                    .zip(names)
                    .find(|(_, name)| !name.is_empty() && same_name(name, wanted))
                    .map(|it| it.0)
            })
        };
        let (area, screen) = text.split_once(':').unwrap_or(("0", text));
        let in_game = |game: &GameData| {
            let area = index(area, &mut game.areas.iter().map(|area| area.name.as_str()))?;
            let names = &game.areas.get(usize::from(area))?.screen_names;
            let number = index(screen, &mut names.iter().map(String::as_str))?;
            game.screen(area, number).map(|_| ScreenId { area, number })
        };
        let in_any_rom = || {
            let area = index(area, &mut AREA_NAMES.into_iter())
                .filter(|&it| usize::from(it) < AREA_NAMES.len())?;
            Some(ScreenId { area, number: number(screen)? })
        };
        let is_bare_number = number(text).is_some();
        let mut found =
            self.options.game.map_or_else(in_any_rom, in_game).filter(|_| !is_bare_number);
        if found.is_none() && !is_bare_number {
            found = self.options.other_game.and_then(in_game);
            self.module.world.is_for_other_game |= found.is_some();
        }
        if found.is_none() {
            let problem = UNKNOWN_SCREEN.at(span, format!("there is no screen {}", quote(text)));
            self.report.add(
                problem.help("write AREA:N, such as `1:2`, as `faxsprite list screens` shows them"),
            );
        }
        found
    }
}
