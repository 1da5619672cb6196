//! What a file changes beyond the tables: kinds of sprite, who stands where, and pictures.

mod art;
mod colours;
mod cut;
mod placing;
mod sheet;

use crate::codes::{CANNOT_STORE, NO_ROOM, Report, SPRITE_IN_USE, TAKES_UNUSED_ART};
use crate::extract::fingerprint;
use crate::{Options, Program, Sources, Span};
pub(crate) use art::axis_of;
use cut::Drawing;
use faxsprite_engine::data::tables::{FIRST_FRAMES, TILE_COUNTS};
use faxsprite_engine::data::{Animation, Note, Placement, ScreenId};
use faxsprite_engine::{GameData, tiles};
use faxsprite_rom::{EncodeError, Part, Rom};
pub use sheet::SHEET_LIMIT;
use std::collections::BTreeSet;
use std::fmt;
use std::sync::Arc;

#[derive(Default)]
pub struct World {
    pub kinds: Vec<Kind>,
    pub removals: Vec<Removal>,
    pub placings: Vec<Placing>,
    pub arts: Vec<Art>,
    /// The sprites whose numbers or boxes the file sets.
    pub with_stats: BTreeSet<u8>,
    /// The new kinds whose models are not known, so that nothing about them can be judged.
    pub broken: BTreeSet<u8>,
    /// It names a sprite or a screen that only `Options::other_game` has.
    pub is_for_other_game: bool,
}

pub struct Kind {
    pub span: Span,
    pub id: u8,
    pub like: u8,
    pub name: String,
    /// Otherwise an earlier build has made it, and it stays as that left it.
    pub is_new: bool,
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
}

/// A game with all of a file's changes.
#[derive(Clone, PartialEq, Eq)]
pub struct Built {
    pub data: GameData,
    pub rom: Option<Rom>,
    /// The placings and removals of earlier builds that are gone.
    pub taken_back: Vec<Note>,
}

impl fmt::Debug for Built {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Built").field("notes", &self.data.notes).finish_non_exhaustive()
    }
}

/// Why a game with new pictures cannot be put together.
#[derive(Clone, Copy)]
enum Obstacle {
    /// For the poses of this sprite.
    NoFrameNumbers(u8, usize),
    Rom(EncodeError),
}

impl World {
    pub fn is_empty(&self) -> bool {
        self.kinds.is_empty()
            && self.removals.is_empty()
            && self.placings.is_empty()
            && self.arts.is_empty()
    }

    pub fn counts(&self) -> Vec<(usize, &'static str)> {
        let counts = [
            (self.kinds.len(), "new kind"),
            (self.placings.len(), "placing"),
            (self.removals.len(), "removal"),
            (self.arts.len(), "sheet"),
        ];
        counts.into_iter().filter(|&(count, _)| count > 0).collect()
    }

    /// Makes the changes in the game of the options. With none, it checks what it can.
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
        self.copy_kinds(&mut data, options, report);
        tiles::follow_minion(&mut data.tables, tiles::minion_start(&game.tables));
        let numbers = |data: &GameData| {
            Vec::from_iter(self.with_stats.iter().map(|&id| fingerprint(data, id)))
        };
        let before = numbers(&data);
        program.apply(&mut data.tables);
        for ((&id, before), after) in self.with_stats.iter().zip(before).zip(numbers(&data)) {
            if before != after {
                note(&mut data, Note::Stats(id));
            }
        }
        let taken_back = placing::apply(self, &mut data, options, report);
        let mut drawings = Vec::new();
        for (art, sheet) in self.arts.iter().zip(sheets) {
            let Some(sheet) = sheet.filter(|_| !self.broken.contains(&art.id)) else { continue };
            let sheet = colours::matched(sheet, art, &data);
            match art::draw(art, &sheet, &data, options) {
                Ok(Some(drawing)) => {
                    art::oddity(art, &sheet, &data).into_iter().for_each(|it| report.add(it));
                    drawings.push((art.id, drawing));
                }
                Ok(None) => {}
                Err(problem) => report.add(*problem),
            }
        }
        // Even a line that changes nothing keeps an unused kind's picture.
        for id in data.free_ids().filter(|id| !drawings.is_empty() && self.with_stats.contains(id))
        {
            note(&mut data, Note::Stats(id));
        }
        for &(id, _) in &drawings {
            let replaced = Note::Replaced(id, art::replaced(&data, id));
            [Note::Art(id), replaced].into_iter().for_each(|it| note(&mut data, it));
        }
        let built = self.make_room(&data, &drawings, game, options, report)?;
        placing::check(self, game, &built.data, options, report);
        Some(Built { taken_back, ..built })
    }

    fn copy_kinds(&self, data: &mut GameData, options: &Options<'_>, report: &mut Report) {
        let free = Vec::from_iter(data.free_ids());
        for &Kind { span, id, like, ref name, is_new } in &self.kinds {
            if !is_new {
                _ = data.rename_sprite(id, name);
                continue;
            }
            let is_ours = |note: &Note| {
                note.id() == id
                    && matches!(note, Note::Kind { .. } | Note::Art(_) | Note::Replaced(..))
            };
            if !free.contains(&id) && like != id && !data.notes.iter().any(is_ours) {
                let ids = Vec::from_iter(free.iter().take(12).map(u8::to_string));
                let problem = SPRITE_IN_USE
                    .at(span, format!("this replaces sprite {id}, which the game uses"));
                report.add(problem.help(format!("these ids are free: {}", ids.join(", "))));
            }
            // A bad name has been reported.
            _ = data.copy_sprite(like, id, name);
            if options.rom.is_some() {
                // The very routine of the model, which may be a hack's own.
                for offset in 0..2 {
                    let byte = data.tables.at(Animation::table_entry(like) + offset);
                    data.tables.set_at(Animation::table_entry(id) + offset, byte);
                }
            }
            data.notes.retain(|note| !is_ours(note));
            data.notes.push(Note::Kind { id, like });
        }
    }

    /// Puts the pictures in. Where they find no room, unused kinds give up theirs.
    fn make_room(
        &self,
        data: &GameData,
        drawings: &[(u8, Drawing)],
        game: &GameData,
        options: &Options<'_>,
        report: &mut Report,
    ) -> Option<Built> {
        let without = |evicted: &[u8]| {
            let (mut data, minion_start) = (data.clone(), tiles::minion_start(&data.tables));
            evicted.iter().for_each(|&id| art::strip(&mut data, id));
            for (id, drawing) in drawings {
                art::install(&mut data, *id, drawing)
                    .ok_or(Obstacle::NoFrameNumbers(*id, drawing.frames.len()))?;
            }
            tiles::follow_minion(&mut data.tables, minion_start);
            let rom = options
                .rom
                .map(|rom| rom.encode(game, &data))
                .transpose()
                .map_err(Obstacle::Rom)?;
            Ok(Built { data, rom, taken_back: Vec::new() })
        };
        let has_art = |&id: &u8| {
            [TILE_COUNTS, FIRST_FRAMES].iter().any(|&table| data.tables.get(table, id) > 0)
        };
        let mut unused = Vec::from_iter(data.free_ids().filter(has_art));
        let mut evicted = Vec::new();
        let mut built = loop {
            let obstacle = match without(&evicted) {
                Ok(built) => break built,
                Err(obstacle) => obstacle,
            };
            let bank = match obstacle {
                Obstacle::NoFrameNumbers(..) => None,
                Obstacle::Rom(EncodeError::NoRoom {
                    part: Part::SpriteTiles(_) | Part::Frame(..) | Part::FrameTable(_),
                    bank,
                    ..
                }) => Some(bank),
                _ => return self.refuse(obstacle, options, report),
            };
            // The largest in that bank first, so that the fewest lose their pictures.
            unused.sort_by_key(|&id| {
                (
                    options.rom.and_then(|rom| rom.tile_bank(id)) == bank,
                    data.tables.get(TILE_COUNTS, id),
                )
            });
            match unused.pop() {
                Some(id) => evicted.push(id),
                None => return self.refuse(obstacle, options, report),
            }
        };
        // Some turn out to free nothing, as they share their tiles.
        for id in evicted.clone() {
            let fewer = Vec::from_iter(evicted.iter().copied().filter(|&other| other != id));
            if let Ok(better) = without(&fewer) {
                (built, evicted) = (better, fewer);
            }
        }
        evicted.retain(|&id| data.tables.get(FIRST_FRAMES, id) > 0);
        if !evicted.is_empty() {
            evicted.sort_unstable();
            let kinds = Vec::from_iter(evicted.iter().map(|&id| options.describe(id))).join(", ");
            let problem = TAKES_UNUSED_ART.at(
                self.span_of(None),
                format!("to make room, these lose their pictures: {kinds}"),
            );
            report.add(
                problem
                    .note("no screen places them")
                    .help("to keep one, place it or give it a `.stats` line"),
            );
        }
        Some(built)
    }

    fn refuse(
        &self,
        obstacle: Obstacle,
        options: &Options<'_>,
        report: &mut Report,
    ) -> Option<Built> {
        const FREED: &str = "the unused kinds have given up their room already";
        report.add(match obstacle {
            Obstacle::NoFrameNumbers(id, poses) => NO_ROOM
                .at(
                    self.span_of(Some(Part::SpriteTiles(id))),
                    format!("of the game's 256 frames, no {poses} in a row are free"),
                )
                .note(FREED)
                .help("give the art to a kind whose frames no other shares, or to one with fewer poses"),
            Obstacle::Rom(EncodeError::NoRoom {
                part: part @ Part::SpriteTiles(id),
                bank,
                missing,
            }) => NO_ROOM
                .at(
                    self.span_of(Some(part)),
                    format!("bank {bank} has no room for the tiles of {}", options.describe(id)),
                )
                .note(format!(
                    "it lacks {missing} bytes, which is {} tiles; {FREED}",
                    missing.div_ceil(16)
                ))
                .help("use fewer tiles: those that repeat, also flipped, are stored once"),
            Obstacle::Rom(error @ EncodeError::NoRoom { part, .. }) => {
                NO_ROOM.at(self.span_of(Some(part)), error.to_string()).help("change less")
            }
            Obstacle::Rom(
                error @ (EncodeError::Foreign(part)
                | EncodeError::Unfit(part)
                | EncodeError::Shared(part)),
            ) => CANNOT_STORE
                .at(self.span_of(Some(part)), error.to_string())
                .help("make this change with the tool that made the ROM"),
        });
        None
    }

    /// The line that has most to do with a part.
    fn span_of(&self, part: Option<Part>) -> Option<Span> {
        let arts = self.arts.iter().map(|art| (art.span, Part::SpriteTiles(art.id)));
        let kinds = self.kinds.iter().map(|kind| (kind.span, Part::SpriteTiles(kind.id)));
        let placings = self.placings.iter().map(|it| (it.span, Part::Sprites(it.screen)));
        let removals = self.removals.iter().map(|it| (it.span, Part::Sprites(it.screen)));
        let lines = arts.chain(kinds).chain(placings).chain(removals);
        lines.min_by_key(|&(_, own)| Some(own) != part).map(|(span, _)| span)
    }
}

fn note(data: &mut GameData, note: Note) {
    if !data.notes.contains(&note) {
        data.notes.push(note);
    }
}
