//! `.place` and `.remove`, and what the console would make of the screens that they leave.

use super::{Placing, Removal, World};
use crate::codes::{NINTH_SPRITE, NOT_PLACED, Report, STARTS_IN_WALL, TOO_MANY_TILES};
use crate::lints::no_picture;
use crate::{Diagnostic, Options};
use faxsprite_engine::blocks::place_at;
use faxsprite_engine::data::tables::{SIZE_HEIGHTS, SIZE_WIDTHS, SIZES, SOLID_PROPERTIES};
use faxsprite_engine::data::{Note, Placement, Screen, ScreenId};
use faxsprite_engine::ram::layout::NONE;
use faxsprite_engine::screen::SCREEN_TILE_ROOM;
use faxsprite_engine::tiles::{self, Graphics};
use faxsprite_engine::{GameData, Slot};

/// All removals come first. A line that an earlier build has carried out does nothing.
pub fn apply(world: &World, data: &mut GameData, options: &Options<'_>, report: &mut Report) {
    for removal in &world.removals {
        remove(removal, data).unwrap_or_else(|| report.add(not_placed(removal, data, options)));
    }
    let mut earlier = data.notes.clone();
    for placing @ &Placing { screen, sprite, .. } in &world.placings {
        let note = Note::Placed(screen, sprite);
        let noted = earlier.iter().position(|other| *other == note).map(|at| earlier.remove(at));
        if noted.is_some() && placed(data, screen).contains(&sprite) {
            continue;
        }
        if data.place(screen, sprite).is_err() {
            report.add(ninth_sprite(placing));
            continue;
        }
        data.notes.extend(noted.is_none().then_some(note));
        // A list gives its dialogues to its first sprites. A pack has no such list.
        if !data.is_pack {
            let screen =
                &mut data.areas[usize::from(screen.area)].screens[usize::from(screen.number)];
            screen.placements.sort_by_key(|sprite| sprite.value == NONE);
        }
    }
}

fn placed(data: &GameData, screen: ScreenId) -> &[Placement] {
    data.screen_at(screen).map_or(&[], |screen| &screen.placements)
}

fn remove(&Removal { screen, id, x, y, .. }: &Removal, data: &mut GameData) -> Option<()> {
    let is_meant =
        |it: &Placement| it.id == id && x.is_none_or(|x| it.x == x) && y.is_none_or(|y| it.y == y);
    let gone = Vec::from_iter(placed(data, screen).iter().copied().filter(is_meant));
    data.remove_placed(screen, is_meant).ok()?;
    for &sprite in &gone {
        match data.notes.iter().position(|note| *note == Note::Placed(screen, sprite)) {
            Some(ours) => _ = data.notes.remove(ours),
            None => data.notes.push(Note::Removed(screen, sprite)),
        }
    }
    let was_removed =
        |note: &Note| matches!(note, Note::Removed(from, it) if *from == screen && is_meant(it));
    (!gone.is_empty() || data.notes.iter().any(was_removed)).then_some(())
}

fn not_placed(removal: &Removal, data: &GameData, options: &Options<'_>) -> Diagnostic {
    let Removal { span, screen, id, x, y } = *removal;
    let describe = |it: &Placement| format!("{} at x={} y={}", options.describe(it.id), it.x, it.y);
    let others = Vec::from_iter(placed(data, screen).iter().map(describe));
    let there = if x.or(y).is_some() { " there" } else { "" };
    let help = if others.is_empty() {
        "it has no sprites".into()
    } else {
        format!("it has {}", others.join(", "))
    };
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

/// All that can be told with no game: the file's own sprites are too many.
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
        if let Some((x, y)) = wall_in(after, screen, sprite) {
            let problem = STARTS_IN_WALL
                .at(span, format!("{} starts inside a wall", options.describe(sprite.id)));
            let free = (0..sprite.y)
                .step_by(16)
                .rev()
                .find(|&y| wall_in(after, screen, Placement { y, ..sprite }).is_none());
            let help = free
                .map_or("move it; `run --png --overlay solids` shows the walls".into(), |y| {
                    format!("it has room at y={y}")
                });
            report.add(problem.note(format!("the block at x={x} y={y} is solid")).help(help));
        }
    }
    let tiles = |data: &GameData, screen: &Screen| {
        let ids = screen.placements.iter().zip(Slot::all()).map(|(sprite, _)| sprite.id);
        Graphics::from_iter(ids).tiles(data)
    };
    for (area, (old, new)) in (0..).zip(before.areas.iter().zip(&after.areas)) {
        for (number, (old, new)) in (0..=u8::MAX).zip(old.screens.iter().zip(&new.screens)) {
            let (screen, needed) = (ScreenId { area, number }, tiles(after, new));
            if needed <= SCREEN_TILE_ROOM.max(tiles(before, old)) {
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
            let each = |it: &Placement| {
                format!("{} has {}", options.describe(it.id), tiles::count(after, it.id))
            };
            report.add(
                TOO_MANY_TILES
                    .at(by_placing.or(by_art).or(by_kind), format!("the sprites of screen {screen} need {needed} tiles, and it has room for {SCREEN_TILE_ROOM}"))
                    .note(Vec::from_iter(new.placements.iter().map(each)).join(", "))
                    .note("the rest would be drawn with the hero's tiles, and overwrite the status bar's")
                    .help("place fewer there: each loads its own tiles, even two of one kind"),
            );
        }
    }
}

/// The corner of the first solid block within the box that a sprite has against walls.
fn wall_in(data: &GameData, on: ScreenId, sprite: Placement) -> Option<(u8, u8)> {
    const LAST_ROW: u8 = 12 * 16;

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
