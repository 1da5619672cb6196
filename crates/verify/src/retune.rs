//! Gives the constants of the game's code other values, allowed or not.

use crate::Dice;
use faxsprite_engine::data::Tables;

/// Changes a few of these operands, many, or all of them.
pub fn retune(tables: &mut Tables, operands: &[u16], dice: &mut Dice) {
    let rarity = dice.pick(&[30, 8, 3, 1]);
    for &address in operands {
        if dice.one_in(rarity) {
            let old = tables.at(address);
            let new = match dice.below(8) {
                0..3 => dice.near(old, 2),
                3 => old / 2,
                4 => dice.within(0..=8),
                5 => dice.telling_byte(),
                6 => 0,
                _ => dice.byte(),
            };
            tables.set_at(address, new);
        }
    }
}
