//! What a file changes beyond the tables: kinds of sprite, who stands where, and pictures.

mod art;
mod colours;
mod cut;
mod placing;
mod shared;
mod sheet;

use crate::codes::{CANNOT_STORE, NO_ROOM, Report, SPRITE_IN_USE};
use crate::extract::fingerprint;
use crate::{Diagnostic, Options, Program, Sources, Span, script_bytes};
pub(crate) use art::axis_of;
use cut::Drawing;
use faxsprite_engine::data::tables::SCRIPT_POINTERS;
use faxsprite_engine::data::{
    Note, Placement, Poses, SPRITE_KINDS, ScreenId, Table, Tables, annex::CONTINUED,
};
use faxsprite_engine::{GameData, tiles};
use faxsprite_rom::space::{ANNEX, runs};
use faxsprite_rom::{EncodeError, Part, Rom, own_art};
pub(crate) use placing::{is_foe, line_of, lines_of};
pub use sheet::SHEET_LIMIT;
use std::collections::BTreeSet;
use std::fmt;
use std::sync::Arc;

#[derive(Default)]
pub struct World {
    pub kinds: Vec<Kind>,
    pub removals: Vec<Removal>,
    pub clearings: Vec<(Span, ScreenId)>,
    pub placings: Vec<Placing>,
    /// A `Note::Scaled` for each percentage.
    pub scalings: Vec<Note>,
    pub arts: Vec<Art>,
    /// The sprites whose numbers or boxes the file sets.
    pub with_stats: BTreeSet<u8>,
    /// The new kinds whose lines have errors. Later checks skip them.
    pub broken: BTreeSet<u8>,
    /// It names a sprite or a screen that only `Options::other_game` has.
    pub is_for_other_game: bool,
    /// Whether the file's scripts or constants may change which art is shared, or where it fits.
    pub moves_art: bool,
}

pub struct Kind {
    pub span: Span,
    pub id: u8,
    pub like: u8,
    pub name: String,
    /// False if an earlier build made it.
    pub is_new: bool,
    /// What that build copied from its model. Stats that the file leaves out revert to these.
    pub copied: Option<Entries>,
}

/// A kind's entries of [`CONTINUED`], one after the other. Its script pointer is the first.
pub type Entries = [u8; 15];

/// The address of each byte of a kind's `Entries`, or `None` where a table ends before the kind.
pub fn addresses_of(id: u8) -> impl Iterator<Item = Option<u16>> {
    let bytes =
        move |table: Table| (0..table.entry_size()).map(move |at| Some(table.entry_of(id)? + at));
    CONTINUED.into_iter().flat_map(bytes)
}

pub fn entries_of(tables: &Tables, id: u8) -> Entries {
    let mut bytes = addresses_of(id).map(|address| address.map_or(0, |at| tables.at(at)));
    std::array::from_fn(|_| bytes.next().unwrap_or_default())
}

pub struct Placing {
    pub span: Span,
    pub screen: ScreenId,
    pub sprite: Placement,
}

pub struct Removal {
    pub span: Span,
    pub screen: ScreenId,
    pub id: u8,
    pub x: Option<u8>,
    pub y: Option<u8>,
}

pub struct Art {
    pub span: Span,
    pub path: Span,
    pub id: u8,
    pub file: Arc<[u8]>,
    pub origin: [Option<i32>; 2],
    pub pivot: Option<i32>,
    pub poses: Option<usize>,
    /// The sheet matches the kind's current graphics.
    pub is_as_it_is: bool,
}

/// A game with all of a file's changes.
#[derive(Clone, PartialEq, Eq)]
pub struct Built {
    pub data: GameData,
    pub rom: Option<Rom>,
}

impl fmt::Debug for Built {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Built").field("notes", &self.data.notes).finish_non_exhaustive()
    }
}

impl World {
    pub fn is_empty(&self) -> bool {
        self.kinds.is_empty()
            && self.removals.is_empty()
            && self.clearings.is_empty()
            && self.scalings.is_empty()
            && self.placings.is_empty()
            && self.arts.is_empty()
            && !self.moves_art
    }

    pub fn counts(&self) -> Vec<(usize, &'static str)> {
        let counts = [
            (self.kinds.len(), "new kind"),
            (self.placings.len(), "placing"),
            (self.removals.len() + self.clearings.len(), "removal"),
            (self.arts.len(), "sheet"),
        ];
        counts.into_iter().filter(|&(count, _)| count > 0).collect()
    }

    /// Applies the changes to `options.game`. With no game, only checks what it can.
    pub fn build(
        &self,
        program: &Program,
        sources: &Sources,
        options: &Options<'_>,
        report: &mut Report,
    ) -> Option<Built> {
        let sheets = Vec::from_iter(self.arts.iter().map(|art| sheet::read(art, sources, report)));
        let Some(game) = options.game else {
            placing::count_slots(self, report);
            return None;
        };
        let mut data = game.clone();
        program.apply_code(&mut data.tables);
        data.make_room_for_kinds();
        let minion_start = tiles::minion_start(&data.tables);
        self.copy_kinds(game, &mut data, options, report);
        tiles::follow_minion(&mut data.tables, minion_start);
        let numbers = |data: &GameData| {
            Vec::from_iter(self.with_stats.iter().map(|&id| fingerprint(data, id)))
        };
        let before = numbers(&data);
        program.apply_scripts(&mut data.tables);
        for &scaling in &self.scalings {
            let key = |note: &Note| match *note {
                Note::Scaled { id, table, .. } => Some((id, table)),
                _ => None,
            };
            data.notes.retain(|old| key(old) != key(&scaling) || *old == scaling);
            note(&mut data, scaling);
        }
        for ((&id, before), after) in self.with_stats.iter().zip(before).zip(numbers(&data)) {
            if before != after {
                note(&mut data, Note::Stats(id));
            }
        }
        placing::apply(self, &mut data, options, report);
        let mut drawings = Vec::new();
        for (art, sheet) in self.arts.iter().zip(sheets) {
            let Some(sheet) = sheet.filter(|_| !self.broken.contains(&art.id) && !art.is_as_it_is)
            else {
                continue;
            };
            let sheet = colours::matched(sheet, art, &data);
            match art::draw(self, art, &sheet, &data, options) {
                Ok(Some(drawing)) => {
                    art::oddity(art, &sheet, &data).into_iter().for_each(|it| report.add(it));
                    drawings.push((art.id, drawing));
                }
                Ok(None) => {}
                Err(problem) => report.add(*problem),
            }
        }
        let minion_start = tiles::minion_start(&data.tables);
        for (id, Drawing { tiles, frames }) in drawings {
            let replaced = Note::Replaced(id, art::replaced(&data, id));
            [Note::Art(id), replaced].into_iter().for_each(|it| note(&mut data, it));
            data.set_art(id, tiles, frames.into_iter().collect());
        }
        shared::lay_out(self, &mut data, options, report);
        tiles::follow_minion(&mut data.tables, minion_start);
        let encode = |rom: &Rom| {
            // A script's `End` is `$FF`, like free space, so the scripts' bytes must be reserved.
            let pointers = data.tables.ids().map(|id| data.tables.word(SCRIPT_POINTERS, id));
            let is_script = script_bytes(&data.tables, pointers);
            let scripts =
                runs(ANNEX, |address| is_script[address]).into_iter().map(own_art::in_annex);
            rom.encode_around(game, &data, &Vec::from_iter(scripts), options.reserved)
        };
        let rom = options.rom.map(encode);
        let rom = rom
            .transpose()
            .map_err(|error| report.add(self.refusal(error, &data, options)))
            .ok()?;
        if let Some(rom) = &rom {
            // The annex's directory now says where the art lies.
            data.tables.1 = rom.tables().1;
        }
        placing::check(self, game, &data, options, report);
        Some(Built { data, rom })
    }

    /// Marks the sheets that show a kind as it is, and so need no code.
    pub fn find_unchanged_art(&mut self, sources: &Sources, options: &Options<'_>) {
        let Some(game) = options.game else { return };
        for art in self.arts.iter_mut().filter(|art| game.sprite_index(art.id).is_ok()) {
            art.is_as_it_is = !self.kinds.iter().any(|kind| kind.id == art.id && kind.is_new)
                && sheet::read(art, sources, &mut Report::default()).is_some_and(|it| {
                    art::is_as_it_is(art, &colours::matched(it, art, game), game)
                });
        }
    }

    fn copy_kinds(
        &self,
        game: &GameData,
        data: &mut GameData,
        options: &Options<'_>,
        report: &mut Report,
    ) {
        let free = Vec::from_iter(game.free_ids());
        for kind @ &Kind { span, id, like, ref name, is_new, .. } in &self.kinds {
            if !is_new {
                _ = data.rename_sprite(id, name);
                self.take_back(kind, data, options);
                continue;
            }
            let is_ours = |note: &Note| {
                note.id() == Some(id)
                    && matches!(
                        note,
                        Note::Kind { .. } | Note::Copied(..) | Note::Art(_) | Note::Replaced(..)
                    )
            };
            if id < SPRITE_KINDS
                && !free.contains(&id)
                && like != id
                && !data.notes.iter().any(is_ours)
            {
                let ids = Vec::from_iter(free.iter().take(12).map(u8::to_string));
                let problem = SPRITE_IN_USE
                    .at(span, format!("this replaces sprite {id}, which the game uses"));
                report.add(problem.help(format!(
                    "leave out the id; of the game's, these are free: {}",
                    ids.join(", ")
                )));
            }
            // A bad name has been reported.
            _ = data.copy_sprite(like, id, name);
            data.notes.retain(|note| !is_ours(note));
            data.notes
                .extend([Note::Kind { id, like }, Note::Copied(id, entries_of(&data.tables, id))]);
        }
    }

    /// Undoes an earlier build's percentages and art for a kind, where the file no longer has them.
    fn take_back(
        &self,
        &Kind { id, like, copied, .. }: &Kind,
        data: &mut GameData,
        options: &Options<'_>,
    ) {
        let is_drawn = |id| self.arts.iter().any(|art| art.id == id);
        let model = data.tables.model(id);
        let loses_art = model != id && data.notes.contains(&Note::Art(id)) && !is_drawn(id);
        data.notes.retain_mut(|note| match note {
            _ if note.id() != Some(id) => true,
            Note::Copied(_, entries) => {
                *entries = copied.unwrap_or(*entries);
                true
            }
            Note::Scaled { .. } => self.scalings.contains(note),
            Note::Art(_) | Note::Replaced(..) => !loses_art,
            _ => true,
        });
        if loses_art {
            let like = usize::from(like);
            // A copy gets none of the art that the same file gives to its model.
            let (tiles, poses) = match options.rom.filter(|_| is_drawn(like as u8)) {
                Some(rom) => (own_art::games_tiles(rom, model), Poses::default()),
                None => (data.art.sprites[like].clone(), data.own_poses[like].clone()),
            };
            data.set_art(id, tiles, poses);
        }
    }

    fn refusal(&self, error: EncodeError, data: &GameData, options: &Options<'_>) -> Diagnostic {
        match error {
            EncodeError::NoBank { part: Part::Poses(id), .. } => {
                let cells = |id: u8| {
                    data.own_poses[usize::from(id)].frames().map(|it| 2 * it.cells.len()).sum()
                };
                let script =
                    |id| script_bytes(&data.tables, [data.tables.word(SCRIPT_POINTERS, id)]);
                let scripts = data
                    .tables
                    .ids()
                    .map(|id| (id, script(id)[ANNEX].iter().filter(|&&it| it).count()));
                NO_ROOM
                    .at(self.span_of(Part::Art(id)), error.to_string())
                    .note("poses lie in banks 9 to 12, and a list of them in bank 9, with the scripts")
                    .note(options.largest("poses", data.tables.ids().map(|id| (id, cells(id)))))
                    .note(options.largest("scripts", scripts))
                    .help("use fewer or smaller poses, or shorter scripts")
            }
            EncodeError::NoBank { part, .. } => {
                let drawn = data.tables.ids().filter(|&id| data.tables.has_own_art(id));
                let sizes = drawn.map(|id| (id, 16 * data.art.sprites[usize::from(id)].len()));
                NO_ROOM
                    .at(self.span_of(part), error.to_string())
                    .note("banks 25 to 28 of an expanded ROM are full too, or a patch or a `.reserve` bars them")
                    .note(options.largest("tiles", sizes))
                    .help("use fewer tiles: those that repeat in a sheet, also flipped, are stored once")
            }
            EncodeError::NoRoom { part, .. } => {
                NO_ROOM.at(self.span_of(part), error.to_string()).help("change less")
            }
            EncodeError::Foreign(part) | EncodeError::Unfit(part) | EncodeError::Shared(part) => {
                CANNOT_STORE
                    .at(self.span_of(part), error.to_string())
                    .help("make this change with the tool that made the ROM")
            }
        }
    }

    /// The line to blame for a part: one that changes it, or else the first.
    fn span_of(&self, part: Part) -> Option<Span> {
        let arts = self.arts.iter().map(|art| (art.span, Part::Art(art.id)));
        let kinds = self.kinds.iter().map(|kind| (kind.span, Part::Art(kind.id)));
        let placings = self.placings.iter().map(|it| (it.span, Part::Sprites(it.screen)));
        let removals = self.removals.iter().map(|it| (it.span, Part::Sprites(it.screen)));
        let lines = arts.chain(kinds).chain(placings).chain(removals);
        lines.min_by_key(|&(_, own)| own != part).map(|(span, _)| span)
    }
}

fn note(data: &mut GameData, note: Note) {
    if !data.notes.contains(&note) {
        data.notes.push(note);
    }
}
