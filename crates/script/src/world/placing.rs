//! `.place` and `.remove`, and what the console would make of the screens that they leave.

use super::{Placing, Removal, World};
use crate::codes::{
    CUT_OFF, NINTH_SPRITE, NOT_PLACED, Report, STARTS_IN_WALL, TAKEN_BACK, TILES_NOT_LOADED,
    TOO_MANY_TILES,
};
use crate::lints::no_picture;
use crate::{Diagnostic, Options, Span, behaviours_in_script};
use faxsprite_engine::blocks::place_at;
use faxsprite_engine::data::tables::{SIZE_HEIGHTS, SIZE_WIDTHS, SIZES, SOLID_PROPERTIES};
use faxsprite_engine::data::world::BUILDINGS;
use faxsprite_engine::data::{Category, Note, Placement, SPRITE_KINDS, Screen, ScreenId};
use faxsprite_engine::ram::layout::NONE;
use faxsprite_engine::screen::SCREEN_TILE_ROOM;
use faxsprite_engine::tiles::{self, Graphics};
use faxsprite_engine::{GameData, Slot};
use std::collections::BTreeSet;

const LAST_ROW: u8 = 12 * 16;

/// Undoes the earlier builds' lines that these replace, then applies the removals and placings.
pub fn apply(world: &World, data: &mut GameData, options: &Options<'_>, report: &mut Report) {
    if world.named_screens().next().is_none() {
        return;
    }
    let (old_notes, old_areas) = (data.notes.clone(), data.areas.clone());
    take_back(world, data);
    for removal in &world.removals {
        let was_there = |note: &Note| match *note {
            Note::Placed(on, it) | Note::Removed(on, it, _) => removal.means(on, &it),
            _ => false,
        };
        remove(removal, data);
        if !data.notes.iter().chain(&old_notes).any(was_there) {
            report.add(not_placed(removal, data, options));
        }
    }
    for &(span, screen) in &world.clearings {
        super::note(data, Note::Cleared(screen));
        for Placement { id, .. } in placed(data, screen).to_vec() {
            if is_foe(data, id) {
                remove(&Removal { span, screen, id, x: None, y: None }, data);
            }
        }
    }
    for placing @ &Placing { screen, sprite, .. } in &world.placings {
        match data.place(screen, sprite) {
            Ok(()) => data.notes.push(Note::Placed(screen, sprite)),
            Err(_) => report.add(ninth_sprite(placing)),
        }
        set_list(data, screen, placed(data, screen).to_vec());
    }
    let (gone, new) = (lacking(&old_notes, &data.notes), lacking(&data.notes, &old_notes));
    if gone.is_empty() && new.is_empty() && data.areas == old_areas {
        data.notes = old_notes;
    }
    for screen in BTreeSet::from_iter(gone.iter().filter_map(Note::screen)) {
        taken_back(world, screen, &gone, options).into_iter().for_each(|it| report.add(it));
    }
}

/// The line that a note of a screen stands for.
pub fn line_of(note: Note, who: &str) -> Option<String> {
    Some(match note {
        Note::Cleared(on) => format!(".clear {on}"),
        Note::Removed(on, Placement { x, y, .. }, _) => format!(".remove {on} {who} x={x} y={y}"),
        Note::Placed(on, Placement { x, y, value, .. }) => match value {
            NONE => format!(".place {on} {who} x={x} y={y}"),
            _ => format!(".place {on} {who} x={x} y={y} dialogue={value}"),
        },
        _ => return None,
    })
}

/// A screen's lines among `notes`.
pub fn lines_of<'a>(
    notes: impl IntoIterator<Item = &'a Note>,
    screen: ScreenId,
    options: &Options<'_>,
) -> Vec<(Note, String)> {
    let line = |&note: &Note| {
        let id = note.id().unwrap_or_default();
        Some((note, line_of(note, options.name_of(id).unwrap_or(&id.to_string()))?))
    };
    notes.into_iter().filter(|note| note.screen() == Some(screen)).filter_map(line).collect()
}

/// Nothing tells a new version of a file from another file, so the author has to know what goes.
fn taken_back(
    world: &World,
    screen: ScreenId,
    gone: &[Note],
    options: &Options<'_>,
) -> Option<Diagnostic> {
    let is_meant = |note: &Note| match note {
        Note::Placed(on, sprite) => world.removals.iter().any(|it| it.means(*on, sprite)),
        _ => false,
    };
    let lines = lines_of(gone.iter().filter(|note| !is_meant(note)), screen, options);
    let kind = lines.first()?.0.id();
    let of_kind = || world.placings.iter().filter(|it| Some(it.sprite.id) == kind);
    let moved = of_kind().find(|it| it.screen == screen).map(|it| it.span);
    let by_screen = world.named_screens().find(|it| it.1 == screen);
    let span = moved.or(by_screen.map(|it| it.0)).or(of_kind().next().map(|it| it.span));
    let lines = Vec::from_iter(lines.iter().map(|(_, line)| format!("`{line}`")));
    let message = format!("this file takes back an earlier build's {}", lines.join(", "));
    let help = "a file replaces the earlier lines of each screen that it names: copy those to keep";
    Some(TAKEN_BACK.at(span, message).help(help))
}

impl World {
    /// The screen of each `.place`, `.remove` and `.clear`.
    pub fn named_screens(&self) -> impl Iterator<Item = (Span, ScreenId)> {
        let placings = self.placings.iter().map(|it| (it.span, it.screen));
        let removals = self.removals.iter().map(|it| (it.span, it.screen));
        placings.chain(removals).chain(self.clearings.iter().copied())
    }
}

/// Undoes earlier builds' changes to the screens that a file names, and their placings of the kinds
/// that it makes. Files applied together add up instead: only the lines that they repeat are undone.
fn take_back(world: &World, data: &mut GameData) {
    let adds = std::mem::replace(&mut data.has_new_placings, true);
    let named = BTreeSet::from_iter(world.named_screens().map(|it| it.1));
    for screen in named.into_iter().filter(|_| !adds) {
        set_list(data, screen, games_own(data, screen));
        data.notes.retain(|note| note.screen() != Some(screen));
    }
    let is_replaced = |on: ScreenId, old: Placement| {
        let is_own = !adds && world.kinds.iter().any(|kind| kind.id == old.id);
        let mut placings = world.placings.iter();
        placings.any(|it| (it.screen, it.sprite) == (on, old) || is_own && it.sprite.id == old.id)
    };
    for note in std::mem::take(&mut data.notes) {
        match note {
            Note::Placed(on, old) if is_replaced(on, old) => {
                let mut list = placed(data, on).to_vec();
                drop_placed(data, &mut list, old);
                set_list(data, on, list);
            }
            _ => data.notes.push(note),
        }
    }
}

/// A screen's list as it was before any build.
fn games_own(data: &GameData, screen: ScreenId) -> Vec<Placement> {
    let (mut list, mut removed) = (placed(data, screen).to_vec(), Vec::new());
    for note in data.notes.iter().filter(|note| note.screen() == Some(screen)) {
        match *note {
            Note::Placed(_, sprite) => drop_placed(data, &mut list, sprite),
            Note::Removed(_, sprite, place) => removed.push((place, sprite)),
            _ => {}
        }
    }
    // An editor may have put one back since.
    removed.retain(|(_, sprite)| !list.contains(sprite));
    removed.sort_by_key(|&(place, _)| place);
    for (place, sprite) in removed {
        list.insert(list.len().min(place.into()), sprite);
    }
    list
}

fn placed(data: &GameData, screen: ScreenId) -> &[Placement] {
    data.screen_at(screen).map_or(&[], |screen| &screen.placements)
}

fn set_list(data: &mut GameData, screen: ScreenId, mut list: Vec<Placement>) {
    // A ROM's list assigns dialogues in order, so sprites with one go first. A pack needs no order.
    list.sort_by_key(|sprite| !data.is_pack && sprite.value == NONE);
    if data.screen_at(screen).is_ok() {
        data.areas[usize::from(screen.area)].screens[usize::from(screen.number)].placements = list;
    }
}

/// Takes out a sprite that a build placed. Randumizer may since have swapped a monster for another
/// of the game's, and lifted that by up to four blocks.
fn drop_placed(data: &GameData, list: &mut Vec<Placement>, sprite: Placement) {
    let is_swappable = |it: &Placement| it.id < SPRITE_KINDS && is_foe(data, it.id);
    let is_above = |it: &Placement| it.x == sprite.x && sprite.y.wrapping_sub(it.y) <= 4 * 16;
    let is_noted = |it: &Placement| {
        data.notes.iter().any(|note| matches!(note, Note::Placed(_, own) if own == it))
    };
    if drop_last(list, &sprite).is_none() && is_swappable(&sprite) {
        let swapped = list.iter().rposition(|it| is_swappable(it) && is_above(it) && !is_noted(it));
        swapped.into_iter().for_each(|at| _ = list.remove(at));
    }
}

pub fn is_foe(data: &GameData, id: u8) -> bool {
    matches!(data.category(id), Some(Category::Monster | Category::Boss))
}

fn drop_last<T: PartialEq>(list: &mut Vec<T>, item: &T) -> Option<T> {
    list.iter().rposition(|other| other == item).map(|at| list.remove(at))
}

/// The multiset difference of `notes` and `others`, ignoring a removed sprite's list index.
fn lacking(notes: &[Note], others: &[Note]) -> Vec<Note> {
    let plain = |note: &Note| match *note {
        Note::Removed(screen, sprite, _) => Note::Removed(screen, sprite, NONE),
        other => other,
    };
    let mut others = Vec::from_iter(others.iter().map(plain));
    notes.iter().map(plain).filter(|note| drop_last(&mut others, note).is_none()).collect()
}

impl Removal {
    fn means(&self, on: ScreenId, sprite: &Placement) -> bool {
        (self.screen, self.id) == (on, sprite.id)
            && self.x.is_none_or(|x| sprite.x == x)
            && self.y.is_none_or(|y| sprite.y == y)
    }
}

fn remove(removal @ &Removal { screen, .. }: &Removal, data: &mut GameData) {
    let own = games_own(data, screen);
    _ = data.remove_placed(screen, |sprite| removal.means(screen, sprite));
    data.notes.retain(|note| !matches!(note, Note::Placed(on, it) if removal.means(*on, it)));
    let is_gone = |data: &GameData, sprite| {
        data.notes
            .iter()
            .any(|it| matches!(*it, Note::Removed(on, it, _) if (on, it) == (screen, sprite)))
    };
    let gone =
        (0..=u8::MAX).zip(own).filter(|&(_, it)| removal.means(screen, &it) && !is_gone(data, it));
    let gone = Vec::from_iter(gone.map(|(place, sprite)| Note::Removed(screen, sprite, place)));
    data.notes.extend(gone);
}

fn not_placed(removal: &Removal, data: &GameData, options: &Options<'_>) -> Diagnostic {
    let Removal { span, screen, id, x, y } = *removal;
    let describe = |it: &Placement| format!("{} at x={} y={}", options.describe(it.id), it.x, it.y);
    let others = Vec::from_iter(placed(data, screen).iter().map(describe));
    let there = if x.or(y).is_some() { " there" } else { "" };
    let is_built = options.game.is_some_and(|game| {
        !game.has_new_placings && game.notes.iter().any(|note| note.screen() == Some(screen))
    });
    let help = format!(
        "{}it has {}",
        if is_built { "without the earlier build's lines, which this file replaces, " } else { "" },
        if others.is_empty() { "no sprites".into() } else { others.join(", ") }
    );
    NOT_PLACED
        .at(span, format!("screen {screen} does not place {}{there}", options.describe(id)))
        .help(help)
}

fn ninth_sprite(&Placing { span, screen, .. }: &Placing) -> Diagnostic {
    NINTH_SPRITE
        .at(span, format!("this is a ninth sprite on screen {screen}"))
        .note("the game has eight slots, and drops the rest without a sign")
        .help("take another off with `.remove`")
}

/// The only check possible with no game: whether the file overfills a screen by itself.
pub fn count_slots(world: &World, report: &mut Report) {
    let mut counts = std::collections::BTreeMap::new();
    for placing in &world.placings {
        let count: &mut usize = counts.entry(placing.screen).or_default();
        *count += 1;
        if *count > Slot::all().count() {
            report.add(ninth_sprite(placing));
        }
    }
}

/// Whether edges lead to a screen from the game's start, or from where a door or a passage ends.
fn is_entered(data: &GameData, wanted: ScreenId) -> bool {
    let doors = data.areas.iter().flat_map(|area| &area.doors).filter_map(|door| door.to);
    let passages = data.areas.iter().flat_map(|area| area.passages.iter().chain(&area.gates));
    let ends = doors.chain(passages.map(|passage| passage.to)).map(|to| (to.area, to.screen));
    let ends = ends.chain([(0, 0)]).filter(|&(area, _)| area == wanted.area);
    let (mut pending, mut seen) = (Vec::from_iter(ends.map(|(_, number)| number)), BTreeSet::new());
    while let Some(number) = pending.pop() {
        let screen = data.screen(wanted.area, number).filter(|_| seen.insert(number));
        pending.extend(screen.into_iter().flat_map(|screen| screen.neighbours));
    }
    // A temple is also entered by dying.
    wanted.area == BUILDINGS || seen.contains(&wanted.number)
}

pub fn check(
    world: &World,
    before: &GameData,
    after: &GameData,
    options: &Options<'_>,
    report: &mut Report,
) {
    for &Placing { span, screen, sprite } in
        world.placings.iter().filter(|it| !world.broken.contains(&it.sprite.id))
    {
        if after.lacks_picture(sprite.id) {
            report.add(no_picture(sprite.id, span, options));
        }
        if !after.is_pack && !is_entered(after, screen) {
            let problem = CUT_OFF.at(span, format!("nothing leads to screen {screen} in this ROM"));
            report.add(problem.help("pick another; `faxsprite list screens` shows the neighbours"));
        }
        if sprite.y > LAST_ROW {
            let message = format!("{} starts below the screen", options.describe(sprite.id));
            report.add(
                STARTS_IN_WALL.at(span, message).help(format!("its last row is at y={LAST_ROW}")),
            );
        } else if let Some((x, y)) = wall_in(after, screen, sprite) {
            let problem = STARTS_IN_WALL
                .at(span, format!("{} starts inside a wall", options.describe(sprite.id)));
            let free = (0..sprite.y)
                .step_by(16)
                .rev()
                .find(|&y| wall_in(after, screen, Placement { y, ..sprite }).is_none());
            let help = free.map_or(
                "move it; `faxsprite run --png --overlay solids` shows the walls".into(),
                |y| format!("it has room at y={y}"),
            );
            report.add(problem.note(format!("the block at x={x} y={y} is solid")).help(help));
        }
    }
    let tiles = |data: &GameData, screen: &Screen| loaded(screen).tiles(data);
    for (area, (old, new)) in (0..).zip(before.areas.iter().zip(&after.areas)) {
        for (number, (old, new)) in (0..=u8::MAX).zip(old.screens.iter().zip(&new.screens)) {
            let (screen, needed) = (ScreenId { area, number }, tiles(after, new));
            let is_crowded = needed > SCREEN_TILE_ROOM.max(tiles(before, old));
            let is_changed = old.placements != new.placements || needed != tiles(before, old);
            if !is_changed {
                continue;
            }
            let is_there = |id| {
                new.placements
                    .iter()
                    .any(|sprite| tiles::sets_of(after, sprite.id).any(|set| set == id))
            };
            let by_placing =
                world.placings.iter().rfind(|it| it.screen == screen).map(|it| it.span);
            let by_art = world.arts.iter().find(|art| is_there(art.id)).map(|art| art.span);
            let by_kind = world.kinds.iter().find(|kind| is_there(kind.id)).map(|kind| kind.span);
            let span = by_placing.or(by_art).or(by_kind);
            if let Some(id) = garbler(after, new).filter(|_| garbler(before, old).is_none()) {
                let who = options.describe(id);
                report.add(
                    TILES_NOT_LOADED
                        .at(span, format!("on screen {screen}, what {who} spits is drawn with other tiles"))
                        .note("the game loads those tiles only with Pakukame itself, and finds them only if it is the first sprite there")
                        .help("place Pakukame first, or make the minions with `Spawn`"),
                );
            }
            if !is_crowded {
                continue;
            }
            let each = |it: &Placement| {
                format!("{} has {}", options.describe(it.id), tiles::count(after, it.id))
            };
            report.add(
                TOO_MANY_TILES
                    .at(span, format!("the sprites of screen {screen} need {needed} tiles, and it has room for {SCREEN_TILE_ROOM}"))
                    .note(Vec::from_iter(new.placements.iter().map(each)).join(", "))
                    .note("the rest would be drawn with the hero's tiles, and overwrite the status bar's")
                    .help("place fewer there: each loads its own tiles, even two of one kind"),
            );
        }
    }
}

fn loaded(screen: &Screen) -> Graphics {
    screen.placements.iter().zip(Slot::all()).map(|(sprite, _)| sprite.id).collect()
}

/// A kind on the screen that runs `Behavior_Pakukame`, if its minions' tiles are not loaded.
fn garbler(data: &GameData, screen: &Screen) -> Option<u8> {
    let spits = |&id: &u8| {
        id < data.tables.kind_count()
            && behaviours_in_script(&data.tables, id)
                .iter()
                .any(|it| it.mnemonic == "Behavior_Pakukame")
    };
    let spitter = screen.placements.iter().map(|sprite| sprite.id).find(spits);
    spitter.filter(|_| !tiles::minion_has_tiles(data, loaded(screen)))
}

/// The corner of the first solid block within the box that a sprite has against walls.
fn wall_in(data: &GameData, on: ScreenId, sprite: Placement) -> Option<(u8, u8)> {
    let (screen, properties) =
        (data.screen_at(on).ok()?, &data.areas[usize::from(on.area)].properties);
    let size = data.tables.get(SIZES, sprite.id);
    let across =
        |start: u8, table| (start..=start.saturating_add(data.tables.get(table, size))).step_by(16);
    let mut corners = across(sprite.y, SIZE_HEIGHTS)
        .flat_map(|y| across(sprite.x, SIZE_WIDTHS).map(move |x| (x, y)));
    corners.find(|&(x, y)| {
        let property = properties[usize::from(screen.blocks[usize::from(place_at(x, y))])];
        y <= LAST_ROW && data.tables.get(SOLID_PROPERTIES, property) != 0
    })
}
