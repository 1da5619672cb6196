//! The art of kinds that the game makes without loading tiles for them: its shots, drops and deaths.
//! It lies at the top of tile memory, on every screen that leaves room there.

use super::World;
use crate::bytecode::instructions_from;
use crate::codes::{NO_ROOM, Report, TOO_MANY_TILES};
use crate::lints::made_in_script;
use crate::{Options, owners_in_script};
use faxsprite_engine::GameData;
use faxsprite_engine::data::sprite_ids::*;
use faxsprite_engine::data::tables::{SCRIPT_POINTERS, TILE_COUNTS};
use faxsprite_engine::data::{Animation, Category, Loot, ScreenId, Tables};
use faxsprite_engine::screen::SCREEN_TILE_ROOM;
use faxsprite_engine::tiles::{self, Graphics};
use faxsprite_engine::tuning::{Owner, Value};
use std::collections::{BTreeMap, BTreeSet};

/// The owner and name of each constant that names such a kind.
const MADE: [[&str; 2]; 5] = [
    CAST,
    ["thrown-shot", "throws"],
    ["boss-shot", "fires"],
    ["shadow-eura", "shot"],
    ["zorugeriru", "rock"],
];
const CAST: [&str; 2] = ["fireball", "casts"];
const SPAT: [&str; 2] = ["pakukame", "minion"];
const CAST_MAGIC: u8 = 7;

fn named(tables: &Tables, [owner, name]: [&str; 2]) -> Option<u8> {
    match Owner::named(owner)?.tunable(name)?.read(tables) {
        Value::Number(id) => Some(id as u8),
        _ => None,
    }
}

fn is_shared(data: &GameData, id: u8) -> bool {
    use Animation::*;
    [BOSS_SHOT, THROWN_SHOT, AIMED_SHOT, FIREBALL].contains(&id)
        || data.category(id) == Some(Category::Reward)
        || matches!(
            data.animations[usize::from(id)],
            Some(Bread | Coin | Split | Burst | Blasts | Rock)
        )
        || MADE.iter().any(|&constant| named(&data.tables, constant) == Some(id))
}

/// Those with own art, and all that their scripts or those of other shots with no tiles can spawn.
fn all_shared(data: &GameData) -> Vec<u8> {
    let tables = &data.tables;
    let has_no_tiles = |&id: &u8| match tables.has_own_art(id) {
        true => is_shared(data, id) || is_made_by_its_minions(tables, id),
        false => data.category(id) == Some(Category::Shot) && tables.get(TILE_COUNTS, id) == 0,
    };
    let (mut pending, mut seen) =
        (Vec::from_iter(tables.ids().filter(has_no_tiles)), BTreeSet::new());
    while let Some(id) = pending.pop() {
        if seen.insert(id) {
            let made = made_in_script(tables, id).map(|(child, _)| child);
            pending.extend(made.filter(|&child| tables.has_own_art(child)));
        }
    }
    seen.into_iter().filter(|&id| tables.has_own_art(id)).collect()
}

/// The kinds that one of this kind can make, leave or turn into.
fn children(data: &GameData, id: u8) -> Vec<u8> {
    let tables = &data.tables;
    let mut made = match data.category(id) {
        Some(Category::Monster) => vec![WEAPON_DEATH, SPELL_DEATH],
        Some(Category::Boss) => vec![BOSS_DEATH],
        _ => Vec::new(),
    };
    let loot = Loot::of(tables, id).filter(|_| !made.is_empty());
    made.extend(loot.map(|loot| if matches!(loot, Loot::Coin(_)) { COIN } else { BREAD }));
    for each in instructions_from(tables, [tables.word(SCRIPT_POINTERS, id)]).values() {
        let operand = tables.at(each.address + 1);
        made.extend(each.op.spawns().then_some(operand));
        made.extend(
            named(tables, CAST).filter(|_| (each.op.mnemonic, operand) == ("Action", CAST_MAGIC)),
        );
    }
    let owners = owners_in_script(tables, id);
    let used =
        MADE.into_iter().chain([SPAT]).filter(|it| owners.iter().any(|owner| owner.name == it[0]));
    made.extend(used.filter_map(|constant| named(tables, constant)));
    made
}

/// For each kind: the most tiles on any screen where it can appear, and that screen.
fn fullest_screens(data: &GameData) -> BTreeMap<u8, (u16, ScreenId)> {
    let children = BTreeMap::from_iter(data.tables.ids().map(|id| (id, children(data, id))));
    let mut fullest = BTreeMap::new();
    for (area, its) in (0..).zip(&data.areas) {
        for (number, screen) in (0..=u8::MAX).zip(&its.screens) {
            let mut pending = Vec::from_iter(screen.placements.iter().map(|sprite| sprite.id));
            let used = Graphics::from_iter(pending.iter().copied()).tiles(data);
            while let Some(id) = pending.pop() {
                if fullest.get(&id).is_none_or(|&(most, _)| most < used) {
                    fullest.insert(id, (used, ScreenId { area, number }));
                    pending.extend(children.get(&id).into_iter().flatten());
                }
            }
        }
    }
    fullest
}

/// Assigns tiles to all shared art. The kinds that appear on the fullest screens go highest.
pub fn lay_out(world: &World, data: &mut GameData, options: &Options<'_>, report: &mut Report) {
    let mut ids = all_shared(data);
    let old = Vec::from_iter(tiles::shared(&data.tables));
    old.iter().for_each(|&(id, _)| data.share_art(id, None));
    if ids.is_empty() {
        return;
    }
    // Mark them as shared for now, so that no screen counts their tiles.
    ids.iter().for_each(|&id| data.share_art(id, Some(u8::MAX)));
    let fullest = fullest_screens(data);
    ids.sort_by_key(|id| std::cmp::Reverse(fullest.get(id).map(|it| it.0)));
    let size = |id: u8| data.art.sprites[usize::from(id)].len() as u16;
    // Do not blame this file for an overflow that an earlier build already had.
    let is_worse = |id, used, taken: u16| {
        let Some(old) = options.game else { return true };
        old.tables.shared_start(id).is_none_or(|start| taken > start.wrapping_neg().into())
            || fullest_screens(old).get(&id).is_none_or(|it| it.0 < used)
    };
    let (mut taken, mut starts) = (0, Vec::new());
    for (count, &id) in ids.iter().enumerate() {
        taken += size(id);
        starts.push((id, (taken.max(1) as u8).wrapping_neg()));
        let (who, span) =
            (options.describe(id), world.arts.iter().find(|art| art.id == id).map(|art| art.span));
        let each =
            ids[..=count].iter().map(|&id| format!("{} has {}", options.describe(id), size(id)));
        let above = format!(
            "the art of the game's shots, drops and deaths lies above each screen's own tiles: {}",
            Vec::from_iter(each).join(", ")
        );
        if taken > SCREEN_TILE_ROOM {
            let message = format!(
                "the art of {who} does not fit in the {SCREEN_TILE_ROOM} tiles of a screen"
            );
            return report.add(NO_ROOM.at(span, message).note(above).help("use fewer tiles"));
        }
        if let Some(&(used, screen)) = fullest
            .get(&id)
            .filter(|it| it.0 + taken > SCREEN_TILE_ROOM && is_worse(id, it.0, taken))
        {
            let spare = SCREEN_TILE_ROOM.saturating_sub(used);
            let message = format!(
                "screen {screen}, where {who} can appear, has {spare} tiles to spare, and it needs {taken}"
            );
            let help = "use fewer tiles, or `.remove` a sprite there";
            report.add(TOO_MANY_TILES.at(span, message).note(above).help(help));
        }
    }
    starts.into_iter().for_each(|(id, start)| data.share_art(id, Some(start)));
}

/// Such as twins that revive each other. A minion cannot find the tiles of its maker.
fn is_made_by_its_minions(tables: &Tables, id: u8) -> bool {
    let made = |parent| made_in_script(tables, parent).map(|(child, _)| child);
    let (mut pending, mut seen) =
        (Vec::from_iter(made(id).filter(|&it| it != id)), BTreeSet::new());
    while let Some(minion) = pending.pop() {
        pending.extend(seen.insert(minion).then(|| made(minion)).into_iter().flatten());
    }
    seen.contains(&id)
}
