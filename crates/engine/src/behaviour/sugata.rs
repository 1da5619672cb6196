//! Sugata's curse: `Behavior_FlashDamagePlayer`. The death of sprite 24 ends the flash.

use super::prelude::*;
use crate::hero::tunables::INVULNERABLE_AFTER_CURSE;
use crate::sound::CURSE;

tunables! {
    OWNER "sugata" [0x1F]
    "Turns the picture grey for a frame, then takes 10 health from the hero, wherever he is and whatever he wears.";
    FLASH_FRAMES: countdown(0xAB2C) = 2, "How long the curse takes. The picture is grey until its last frame.", 2..=256;
    DAMAGE: health(0xAB54, 0xAB59) = 10, "What the curse takes from the hero.";
}

pub(crate) fn act(me: &mut Actor<'_>) {
    if me.begin() {
        me[TIMER] = me[FLASH_FRAMES];
        me.put(GREY_FLASH, true);
    }
    if me.runs_out(TIMER) {
        me.put(GREY_FLASH, false);
        me.play(CURSE);
        // QUIRK(flash_ignores_all_protection)
        me.hurt_hero(DAMAGE, INVULNERABLE_AFTER_CURSE);
        me.finish();
    }
}
