//! What monsters throw, fire and drop.

use crate::ram::layout::*;
use crate::sprite::{Actor, PIXEL};
use crate::stage::Sound;

pub(crate) fn straight_shot(me: &mut Actor<'_>) {
    me.begin();
    if me.fly_across(2 * PIXEL).is_blocked() {
        me.remove();
    }
}

pub(crate) fn aimed_shot(me: &mut Actor<'_>) {
    if me.begin() {
        me[MEMO] = 0;
        aim(me);
    }
    if me.step(me.pair(SPEED_X, SPEED_X_FRACTION)).is_blocked()
        || me.climb(me.pair(SPEED_Y, SPEED_Y_FRACTION)).is_blocked()
    {
        me.remove();
    } else if me[ANIMATION_CLOCK].is_multiple_of(4) && me.tick(MEMO) >= 3 {
        me[MEMO] = 0;
    }
}

/// Original: bank 14, `$8329`.
fn aim(me: &mut Actor<'_>) {
    me.head_for_hero();
    let (across, down) = (me.gap_to_hero(), me.height_from_hero());
    // QUIRK(point_blank_shot_divides_by_zero)
    let slope = |short: u8, long: u8| {
        (PIXEL * u16::from(short)).checked_div(long.into()).unwrap_or(u16::MAX)
    };
    let (x, y) =
        if down < across { (PIXEL, slope(down, across)) } else { (slope(across, down), PIXEL) };
    me.set_pair(SPEED_X, SPEED_X_FRACTION, x << 1);
    me.set_pair(SPEED_Y, SPEED_Y_FRACTION, y << 1);
}

pub(crate) fn rock(me: &mut Actor<'_>) {
    const SHAKING: u8 = 1;
    const CRUMBLING: u8 = 2;

    if me.begin() {
        me.clear([SIZE, CYCLE, PHASE]);
    }
    match me[PHASE] {
        SHAKING => {
            me[Y] = me[Y].wrapping_add_signed(if me[TIMER] & 1 == 0 { -2 } else { 2 });
            if me.runs_out(TIMER) {
                me.next_phase(15);
            }
        }
        CRUMBLING => {
            if me.runs_out(TIMER) {
                me.remove();
            }
        }
        _falling => {
            me.head_down();
            if me.climb(PIXEL / 8 * u16::from(me[CYCLE])).is_blocked() {
                me.next_phase(5);
                me.play(Sound::RockLands);
            } else if me.tick(CYCLE) > 64 {
                me[CYCLE] -= 1;
            }
        }
    }
}
