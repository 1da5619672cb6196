//! Whether what a script shoots or spawns has its tiles in tile memory.

use super::Subject;
use crate::bytecode::instructions_from;
use crate::codes::{NO_PICTURE, Report, TILES_NOT_LOADED, TOO_MANY_TILES};
use crate::{Diagnostic, Options, Program, Span};
use faxsprite_engine::data::art::{COMMON_TILES, SCREEN_TILES};
use faxsprite_engine::data::tables::{SCRIPT_POINTERS, TILE_COUNTS};
use faxsprite_engine::data::{Animation, Category, ScreenId, Tables};
use faxsprite_engine::screen::SCREEN_TILE_ROOM;
use faxsprite_engine::tiles::{self, Graphics};
use faxsprite_engine::tuning::{Owner, Tunable, Value};
use faxsprite_engine::{GameData, Slot, built_in};
use std::collections::HashSet;

struct Minions<'a> {
    data: &'a GameData,
    options: &'a Options<'a>,
    /// By sprite: what its script makes, and the line if that is in this file.
    children: Vec<Vec<(u8, Option<Span>)>>,
}

/// For each shot: its owner, the constant for its kind, and the constant for its first tile.
const SHOTS: [[&str; 3]; 4] = [
    ["thrown-shot", "throws", "throw_tile"],
    ["boss-shot", "fires", "fire_tile"],
    ["fireball", "casts", "cast_tile"],
    ["shadow-eura", "shot", "shot_tile"],
];

/// The kinds that a sprite's script can shoot or spawn, each with the address of that line.
pub fn made_in_script(tables: &Tables, id: u8) -> impl Iterator<Item = (u8, u16)> {
    let script = instructions_from(tables, [tables.word(SCRIPT_POINTERS, id)]);
    let made = script.into_values().filter(|each| each.op.spawns());
    made.map(|it| (tables.at(it.address + 1), it.address))
        .filter(|&(id, _)| id < tables.kind_count())
}

/// The game's shooters give a shot a fixed first tile, which may not suit a tuned kind.
pub fn tuned_shots(subject: &Subject<'_>, report: &mut Report) {
    let Some(base) = subject.options.game.map(|game| &game.tables) else { return };
    for [owner, kind, tile] in SHOTS {
        let constant = |name| Owner::named(owner).and_then(|owner| owner.tunable(name));
        let Some((kind, tile)) = constant(kind).zip(constant(tile)) else { continue };
        let Some((id, span)) = subject.tuned(kind) else { continue };
        let Some(model) = subject.model(id).filter(|&id| id < base.kind_count()) else { continue };
        let is_given =
            |tunable: &Tunable, byte: u8| tunable.read(base) == Value::Number(byte.into());
        // A shot with its own art is fine: that art is loaded on every screen.
        let is_drawn = subject.module.world.arts.iter().any(|art| art.id == id && !art.is_as_it_is);
        let help = match tiles::fixed_first(base, model) {
            _ if is_drawn || base.has_own_art(model) => continue,
            _ if subject.tuned(tile).is_some() || is_given(kind, id) => continue,
            Some(first) if is_given(tile, first) => continue,
            Some(first) => format!("add `{}={first}`", tile.name),
            None => "its own are not loaded with the shooter's; give it `.art`, or use `Spawn` in a script".into(),
        };
        let message = format!("{} would be drawn with other tiles", subject.options.describe(id));
        report.add(TILES_NOT_LOADED.at(span, message).help(help));
    }
}

/// It needs the whole game, so it comes after the other lints.
pub fn check_tiles(program: &Program, options: &Options<'_>, report: &mut Report) {
    // A file that could not be linked loads no tiles.
    let is_linked = program.added_code().is_some() && !report.has_errors();
    let Some(game) = options.game.filter(|_| is_linked) else { return };
    let mut data = game.clone();
    program.apply_to_game(&mut data);
    let children = (0..data.tables.kind_count()).map(|id| {
        made_in_script(&data.tables, id).map(|(child, at)| (child, program.span_at(at))).collect()
    });
    let minions = Minions { data: &data, options, children: children.collect() };
    // A shot is never placed, and so loads nothing.
    for id in data.tables.ids().filter(|&id| data.category(id) != Some(Category::Shot)) {
        minions.check_family(id, report);
    }
    minions.check_screens(report);
    for &(id, span) in minions.children.iter().flatten().filter(|(id, _)| data.lacks_picture(*id)) {
        span.into_iter().for_each(|span| report.add(no_picture(id, span, options)));
    }
}

pub fn no_picture(id: u8, span: Span, options: &Options<'_>) -> Diagnostic {
    NO_PICTURE
        .at(span, format!("{} has no picture", options.describe(id)))
        .note("it would move and hurt, unseen")
        .help(format!("make it a copy of a kind that has one, with `.sprite {id} like=SPRITE`"))
}

impl Minions<'_> {
    /// Checks every descendant of a placed sprite, with the first tile that each would get.
    fn check_family(&self, placed: u8, report: &mut Report) {
        let tables = &self.data.tables;
        let loaded =
            Vec::from_iter(tiles::sets_of(self.data, placed).scan(SCREEN_TILES, |next, id| {
                Some((id, std::mem::replace(next, next.wrapping_add(tables.get(TILE_COUNTS, id)))))
            }));
        let (mut seen, mut pending) = (HashSet::new(), vec![loaded[0]]);
        while let Some((parent, parents_first)) = pending.pop() {
            for &(id, span) in &self.children[usize::from(parent)] {
                let child = (id, tiles::first_of_child(tables, parent, parents_first, id));
                let Some(why) = self.fault_of(child, &loaded) else {
                    pending.extend(seen.insert(child).then_some(child));
                    continue;
                };
                let [child, maker] = [id, parent].map(|id| self.options.describe(id));
                let message = format!("{maker} cannot find the tiles of {child}");
                if span.is_some() {
                    report.add(
                        TILES_NOT_LOADED
                            .at(span, message)
                            .note(format!("{why}, so it would be drawn with other tiles"))
                            .help("give that kind `.art` of its own; the sheet that `export` writes will do"),
                    );
                }
            }
        }
    }

    fn fault_of(&self, (id, first): (u8, u8), loaded: &[(u8, u8)]) -> Option<&'static str> {
        let data = self.data;
        let animation = data.animations[usize::from(id)];
        // These pick their tiles themselves, from those that are always loaded.
        if matches!(animation, Some(Animation::Invisible | Animation::Bread | Animation::Coin))
            || data.tables.shared_start(id).is_some()
        {
            return None;
        }
        let frame = data.pose(id, 0);
        let mut used = frame.iter().flat_map(|frame| &frame.cells).map(|cell| cell.tile);
        let has_its_tiles = match tiles::fixed_first(&data.tables, id) {
            Some(_) => {
                used.all(|tile| (COMMON_TILES..SCREEN_TILES).contains(&tile.wrapping_add(first)))
            }
            None if loaded.contains(&(id, first)) => {
                used.all(|tile| tile < data.tables.get(TILE_COUNTS, id))
            }
            None => return Some("a minion cannot reach the tiles of its maker, nor a shot any"),
        };
        (!has_its_tiles).then_some("it borrows the tiles of another kind")
    }

    fn check_screens(&self, report: &mut Report) {
        let data = self.data;
        for (area, screens) in (0..).zip(&data.areas) {
            for (number, screen) in (0..=u8::MAX).zip(&screens.screens) {
                let ids = screen.placements.iter().zip(Slot::all()).map(|(sprite, _)| sprite.id);
                let needed = Graphics::from_iter(ids.clone()).tiles(data);
                let loading_line = |parent: u8| {
                    let made = self.children.get(usize::from(parent))?;
                    let loads =
                        |id| built_in::companions_of(&data.tables, parent).any(|it| it == id);
                    made.iter()
                        .find_map(|&(id, span)| Some((parent, id, span.filter(|_| loads(id))?)))
                };
                let too_many =
                    ids.clone().filter(|_| needed > SCREEN_TILE_ROOM).find_map(loading_line);
                let Some((parent, child, span)) = too_many else { continue };
                let describe = |id| self.options.describe(id);
                let each =
                    ids.map(|id| format!("{} takes {}", describe(id), tiles::count(data, id)));
                let (screen, parent, child) =
                    (ScreenId { area, number }, describe(parent), describe(child));
                report.add(
                    TOO_MANY_TILES
                        .at(span, format!("the tiles of {child} do not fit on screen {screen}, where {parent} is placed"))
                        .note(format!("it has room for {SCREEN_TILE_ROOM} tiles and would need {needed}: {}", Vec::from_iter(each).join(", ")))
                        .help("spawn a smaller kind, `.remove` a sprite there, or give this script to a copy from `.sprite`"),
                );
            }
        }
    }
}
