//! Moving the sprites of a saved moment from one version of the scripts to another.

use super::lines::{Place, SourceMap, entry_of};
use super::project::Project;
use faxsprite_engine::data::Placement;
use faxsprite_engine::data::tables::SIZES;
use faxsprite_engine::ram::layout::*;
use faxsprite_engine::{Ram, Slot, screen, tiles};
use faxsprite_play::{Game, SpriteView};
use faxsprite_script::script_bytes;

/// Whether a sprite's script pointer is inside an instruction, or at none that its script leads to.
pub(super) fn is_off_script(sprite: &SpriteView<'_>, game: &Game) -> bool {
    let (entry, at) = (entry_of(game, sprite.id), sprite.script);
    let line = |address| game.source_line(address).map(|line| line.text.as_ptr());
    let is_reached = || script_bytes(&game.data().tables, [entry])[usize::from(at)];
    line(entry).is_some() && (line(at) == line(at.wrapping_sub(1)) || !is_reached())
}

/// The id that a kind has after an edit, which may have renamed or renumbered its `.sprite`, or
/// taken that away.
pub(super) fn id_after_edit(id: u8, old: &Game, new: &Game, unedited: &Game) -> Option<u8> {
    let name = old.sprite_name(id);
    if name == new.sprite_name(id) {
        return Some(id);
    }
    // With its `.sprite` gone, the id is another kind again.
    let is_undefined = new.sprite_name(id) == unedited.sprite_name(id);
    new.find_sprite(&name).ok().or((!is_undefined).then_some(id))
}

/// Puts each sprite on its line of `new`. One whose kind is gone is left out.
pub(super) fn relocate(ram: &mut Ram, old: &Game, new: &Game, project: &Project) {
    if old.data() == new.data() {
        return;
    }
    let maps = [old, new].map(|game| SourceMap::new(game, project));
    for slot in Slot::all() {
        let Some(sprite) = SpriteView::of(ram, old.data(), slot) else { continue };
        let Some(id) = id_after_edit(sprite.id, old, new, &project.base.game) else {
            ram[ID.of(slot)] = NONE;
            continue;
        };
        ram[ID.of(slot)] = id;
        let size = new.data().tables.get(SIZES, id);
        if size != old.data().tables.get(SIZES, sprite.id) {
            ram[SIZE.of(slot)] = size;
        }
        if old.source_line(sprite.script).is_none() {
            continue;
        }
        let Some((address, starts_again)) = resumption(&sprite, id, [old, new], &maps) else {
            let (x, y, value) = (sprite.x, sprite.y, ram[VALUE.of(slot)]);
            screen::place_in(ram, new.data(), slot, Placement { id, x, y, value });
            ram[HEALTH.of(slot)] = sprite.health;
            continue;
        };
        if starts_again {
            ram[BEHAVIOUR.of(slot)] = NONE;
            ram.put(STARTED.of(slot), false);
        }
        [ram[SCRIPT_LOW.of(slot)], ram[SCRIPT_HIGH.of(slot)]] = address.to_le_bytes();
    }
    tiles::fit_dump(ram, new.data());
}

/// Where a sprite that is now of the kind `id` goes on, unless it has to start its script again.
/// A behaviour reads its operands as it starts, so this also says if an edited one starts again.
fn resumption(
    sprite: &SpriteView<'_>,
    id: u8,
    [old, new]: [&Game; 2],
    [before, after]: &[SourceMap; 2],
) -> Option<(u16, bool)> {
    let [was, is] = [old, new].map(|game| &game.data().tables);
    let was_its = script_bytes(was, [entry_of(old, sprite.id)]);
    let is_its = script_bytes(is, [entry_of(new, id)]);
    let at = |place: Option<Place>| {
        let (address, _) = after.instructions(new).find(|it| Some(it.1) == place)?;
        Some(address).filter(|&it| is_its[usize::from(it)])
    };
    let moved = |address| at(before.place(old.source_line(address)?));
    let Some(behaviour) = sprite.behaviour.filter(|_| !sprite.finished) else {
        return moved(sprite.script).zip(Some(false));
    };
    let size = behaviour.size();
    let starts_it = |&address: &u16| was_its[usize::from(address)] && behaviour.is_at(was, address);
    let is_edited = |&from: &u16| {
        let is_same = |to: u16| (0..size).all(|it| was.at(from + it) == is.at(to + it));
        !moved(from).is_some_and(is_same)
    };
    // If the script has gone on beside the behaviour, any line that starts it may be the one.
    let starts = match Some(sprite.script.wrapping_sub(size)).filter(starts_it) {
        Some(start) => vec![start],
        None => before.instructions(old).map(|it| it.0).filter(starts_it).collect(),
    };
    match starts[..] {
        _ if !starts.iter().any(is_edited) => moved(sprite.script).zip(Some(false)),
        [start] => moved(start).zip(Some(true)),
        _ => None,
    }
}
