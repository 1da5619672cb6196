//! Shadow Eura: `Behavior_ShadowEura`. He rests in odd phases, and is drawn `ByMemo`.

use super::prelude::*;
use crate::sprite::PIXEL;

tunables! {
    OWNER "shadow-eura" [0x10]
    "Starts the boss music, and strides towards the hero, firing sprite 83 twice in every ten poses. It rests 30 frames after twenty.";
    WALK_STEPS: repeats(0xA05F) & FIRST_WALK_STEPS: repeats(0x9FF9) = 20, "How many steps he takes between two rests.";
    STEP_FRAMES: every(0xA017) = 8, "The time between two steps.";
    REST_FRAMES: countdown(0xA04E) = 30, "How long he rests.";
    POSES: number(0xA021) = 10, "After how many steps his poses repeat.", 1..=10;
    SHOT_POSE_1: number(0xA02B) = 3, "The pose, from 0, in which he fires first; 10 is never.", 0..=10;
    SHOT_POSE_2: number(0xA02F) = 8, "The pose in which he fires again; 10 is never.", 0..=10;
    SHOT: sprite(0xA133) = id::AIMED_SHOT, "What he fires. `shot_tile` must suit it.";
    SHOT_TILE: number(0xA14C) = 0, "Where his shot's tiles start in tile memory.";
    SHOT_Y: offset(0xA08A) = 16, "From his y to his shot's.";
    SIZE_CLASS: size(0x9FE9) = 6, "His size class against walls and spells.";
    THEME: music(0xA004) = 0x0A, "The music that he starts.";
    @ shot_x_left: offset(EURA_MUZZLE.at(0)), "From his x to his shot's, as he faces left.";
    @ shot_x_right: offset(EURA_MUZZLE.at(1)), "From his x to his shot's, as he faces right.";
    @ stride_0: pixels(EURA_STRIDES.at(0)), "How far his step into pose 0 takes him.";
    @ stride_1: pixels(EURA_STRIDES.at(1)), "How far his step into pose 1 takes him.";
    @ stride_2: pixels(EURA_STRIDES.at(2)), "How far his step into pose 2 takes him.";
    @ stride_3: pixels(EURA_STRIDES.at(3)), "How far his step into pose 3 takes him.";
    @ stride_4: pixels(EURA_STRIDES.at(4)), "How far his step into pose 4 takes him.";
    @ stride_5: pixels(EURA_STRIDES.at(5)), "How far his step into pose 5 takes him.";
    @ stride_6: pixels(EURA_STRIDES.at(6)), "How far his step into pose 6 takes him.";
    @ stride_7: pixels(EURA_STRIDES.at(7)), "How far his step into pose 7 takes him.";
    @ stride_8: pixels(EURA_STRIDES.at(8)), "How far his step into pose 8 takes him.";
    @ stride_9: pixels(EURA_STRIDES.at(9)), "How far his step into pose 9 takes him.";
}

const STEPS_LEFT: Column = TIMER;
const WALK_TIME: Column = CYCLE;
const POSE: Column = MEMO;

pub(crate) fn act(me: &mut Actor<'_>) {
    if me.begin() {
        me[SIZE] = me[SIZE_CLASS];
        me.clear([POSE, WALK_TIME, PHASE]);
        me[STEPS_LEFT] = me[FIRST_WALK_STEPS];
        let theme = me[THEME];
        me.play_music(theme);
    }
    me.face_hero();
    if me.in_odd_phase() {
        if me.runs_out(TIMER) {
            me.next_phase(me[WALK_STEPS]);
        }
    } else if me.ticks_to(STEP_FRAMES, WALK_TIME) {
        if me.tick(POSE) >= me[POSES] {
            me[POSE] = 0;
        }
        let pose = me[POSE];
        if [me[SHOT_POSE_1], me[SHOT_POSE_2]].contains(&pose) {
            me.shoot(SHOT, me.look_up(EURA_MUZZLE, me.is(FACES_RIGHT)), me[SHOT_Y], SHOT_TILE);
        }
        me.step(PIXEL * u16::from(me.look_up(EURA_STRIDES, pose)));
        if me.runs_out(STEPS_LEFT) {
            me.next_phase(me[REST_FRAMES]);
        }
    }
}
