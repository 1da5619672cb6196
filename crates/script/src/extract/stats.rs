//! A sprite's numbers as lines of a script, and whether they are still the USA game's.

use faxsprite_engine::GameData;
use faxsprite_engine::data::tables::*;
use faxsprite_engine::data::{Loot, Resistance, SPRITE_KINDS};
use faxsprite_engine::gear::SPELL_NAMES;
use faxsprite_engine::ram::layout::NONE;

/// The [`fingerprint`] of each sprite of the USA game.
const USA: [u32; SPRITE_KINDS as usize] = [
    0x3B053A12, 0xE75CA54F, 0x7C001433, 0x5B04C9BA, 0xB52EBB5C, 0x8C3B9287, 0x040E7D46, 0xBBCA5BB9,
    0x67F4A623, 0xC1FDA39E, 0xD2E01A3F, 0x2E8F4AB1, 0x54B4E663, 0xBC10F280, 0xC9817E05, 0x1450D2EE,
    0x2B0AB0F4, 0x5F08A979, 0xC10E5980, 0xC9CAA2F7, 0xD0328111, 0x24C4A9F0, 0xC175C245, 0x9CF3E04D,
    0xC781117A, 0x82516999, 0x358B0762, 0xCDAF1C2F, 0x098DD78C, 0x93C13B17, 0xC274B91D, 0x149A8BE5,
    0x0948A49D, 0x651028A5, 0xFB5880AA, 0xBA95B336, 0x75D7B1B6, 0xA8DB4156, 0xCAB872CB, 0xDAE21886,
    0x58971FAD, 0x259A3C57, 0x194BE093, 0x9EC84A44, 0x0DC1D418, 0x9957F14E, 0x25FF45D5, 0x96A1DCD9,
    0x053C9BF2, 0x443EAC7F, 0x9A3265AA, 0x6439E166, 0x361A89FA, 0x361A89FA, 0x361A89FA, 0x1C61358E,
    0x55166AFB, 0x0A4661B3, 0x0A4661B3, 0x55166AFB, 0xCFDB128E, 0x361A89FA, 0xD3FDB1FE, 0x361A89FA,
    0x361A89FA, 0x361A89FA, 0x361A89FA, 0x361A89FA, 0x361A89FA, 0x361A89FA, 0x52E24EAC, 0x48991333,
    0x7797D605, 0xDF53D700, 0xDF53D700, 0x7797D605, 0xDF53D700, 0x6021312C, 0xC8E53029, 0x3B06A8B0,
    0x6021312C, 0x9A9F0F2A, 0xB5C80A0C, 0xD4EC6CC1, 0xA052A08D, 0xC8E53029, 0xC8E53029, 0xC8E53029,
    0xC8E53029, 0xC8E53029, 0xC8E53029, 0xC8E53029, 0xC8E53029, 0xC8E53029, 0xC8E53029, 0xC8E53029,
    0xC8E53029, 0x4C570C53, 0x4C570C53, 0x4C570C53, 0x6233BE72,
];

/// A hash of all that `.stats` and `.hitbox` can set.
pub fn fingerprint(data: &GameData, id: u8) -> u32 {
    let (tables, mut hash) = (&data.tables, crc32fast::Hasher::new());
    let numbers =
        [FULL_HEALTHS, DAMAGES, EXPERIENCE_REWARDS, CATEGORIES, SIZES, RESISTANCES, DROPS];
    for table in numbers.into_iter().chain([BODY_BOXES, TARGET_SIZES]) {
        let entry = table.entry_of(id).into_iter().flat_map(|at| at..at + table.entry_size());
        entry.for_each(|address| hash.update(&[tables.at(address)]));
    }
    hash.update(Loot::of(tables, id).map(Loot::worth).as_slice());
    hash.finalize()
}

pub fn differs_from_usa(data: &GameData, id: u8) -> bool {
    !data.is_pack && USA.get(usize::from(id)) != Some(&fingerprint(data, id))
}

/// The lines that give a sprite the numbers and boxes that it has.
pub fn lines(data: &GameData, id: u8) -> Vec<String> {
    let Ok(stats) = data.stats(id) else { return Vec::new() };
    let (who, tables) = (&data.sprite_names[usize::from(id)], &data.tables);
    let mut line = format!(".stats {who} health={}", stats.health);
    if DAMAGES.entry_of(id).is_some() {
        line += &format!(" damage={} experience={}", stats.damage, stats.experience);
    }
    line.extend(data.category(id).map(|category| format!(" category={}", category.name())));
    line.extend(
        Some(tables.get(SIZES, id))
            .filter(|&size| u16::from(size) < SIZE_WIDTHS.len)
            .map(|size| format!(" size={size}")),
    );
    for spell in Resistance::spells(tables) {
        line += &format!(
            " {}={}",
            SPELL_NAMES[usize::from(spell)],
            Resistance::of(tables, id, spell).name()
        );
    }
    match Loot::of(tables, id) {
        Some(loot) => line += &format!(" drop={loot}"),
        // Any other id past the table also means no drop; `drop=none` would change its byte.
        None if tables.get(DROPS, id) == NONE => line += " drop=none",
        None => {}
    }
    let (body, target) = (stats.body, (stats.target_width, stats.target_height));
    let hitbox = format!(
        ".hitbox {who} x={} y={} width={} height={} target_width={} target_height={}",
        body.x as i8, body.y as i8, body.width, body.height, target.0, target.1
    );
    vec![line, hitbox]
}
