//! Checks that each part encodes back to the bytes that it was decoded from.

use super::*;
use crate::image::BANK_SIZE;
use faxsprite_engine::data::ScreenId;

/// The parts that come out as other bytes than they were read from.
fn differing(rom: &Rom, data: &GameData) -> Vec<Part> {
    assert!(rom.encode(data, data).is_ok_and(|same| same == *rom));
    let differs = |(part, content): &(Part, Option<Vec<u8>>)| {
        let Some(home) = Home::of(rom, data, *part) else { return false };
        let old = &rom.bank(home.bank)[home.addresses.start % BANK_SIZE..][..home.addresses.len()];
        let new = home::stored(rom, *part, content.as_ref().unwrap()).unwrap_or_default();
        match part {
            // One retail list has more values than sprites, and the game reads none of the rest.
            Part::Sprites(_) if old.len() > new.len() => !old.starts_with(&new[..new.len() - 2]),
            // The last byte may be shared with the next record.
            Part::Sprites(_) | Part::Blocks(_) => {
                old.split_last().unzip().1 != new.split_last().unzip().1
            }
            // The game ignores the top half of a property.
            Part::Properties(_) => !old.iter().map(|byte| byte & 0x0F).eq(new),
            // It also ignores where a door says that the hero arrives in a building.
            Part::Doors(_) => !old
                .chunks(4)
                .zip(new.chunks(4))
                .all(|(old, new)| old.starts_with(new.strip_suffix(&[0]).unwrap_or(new))),
            _ => old != new,
        }
    };
    contents(data).into_iter().filter(differs).map(|(part, _)| part).collect()
}

#[test]
fn a_made_up_image_encodes_to_its_own_bytes() {
    let rom = Rom::parse(crate::sample::with_room(0)).unwrap();
    // Its rooms have neighbours, which the decoder leaves out with a warning.
    let rooms = [0, 1].map(|number| Part::Neighbours(ScreenId { area: 4, number }));
    assert_eq!(differing(&rom, &rom.data()), rooms);
}

#[test]
#[ignore = "needs FAXANADU_HACKS"]
fn real_hacks_encode_to_their_own_bytes() {
    /// Screens per area. Decoded without their own door code, some hacks seem to have more.
    const SCREENS: [usize; 8] = [9, 64, 83, 14, 70, 40, 32, 20];

    for (name, file) in faxsprite_fixtures::hack_files() {
        let rom = Rom::parse(file).unwrap();
        let mut data = rom.data();
        data.areas.iter_mut().zip(SCREENS).for_each(|(area, count)| area.screens.truncate(count));
        assert_eq!(differing(&rom, &data), [], "{name}");
    }
}
