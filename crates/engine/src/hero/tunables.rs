//! The constants of the hero, his spells and items, and the blocks that he changes.

use crate::data::tables::*;
use crate::tuning::tunables;

tunables! {
    HERO "hero" [] "How the hero walks, jumps, climbs, swings and is hurt.";
    WALK_SPEED: speed(0xE280, 0xE284) = 0.75, "The speed at which he starts to walk.";
    TOP_SPEED: speed(0xE2A6, 0xE2AA) = 1.5, "He speeds up until he has reached or passed this.";
    FALL_SPEED: whole_speed(0xE3F9) = 8, "The speed of a fall that is not part of a jump.";
    CLIMB_UP_SPEED: speed(0xE322, 0xE328) = 0.625, "His speed up a ladder.";
    CLIMB_DOWN_SPEED: speed(0xE370, 0xE376) = 0.75, "His speed down a ladder.";
    FLY_UP_SPEED: whole_speed(0xE318) = 1, "His speed up in wing boots.";
    FLY_DOWN_SPEED: speed(0xE360, 0xE366) = 1.5, "His speed down in wing boots.";
    GLIDE_SPEED: speed(0xE3E9, 0xE3EF) = 1, "The speed at which he sinks in wing boots with A held.";
    INVULNERABLE_FRAMES: frames(0x89D6) & INVULNERABLE_AFTER_CURSE: frames(0xAB4A)
        & INVULNERABLE_AFTER_POISON: frames(0xC84A) = 60, "How long a touch cannot hurt him again.", 1..=255;
    KNOCK_BACK_FRAMES: frames_after(INVULNERABLE_FRAMES, 0xE0F1) = 3, "For how much of that time he is knocked back.";
    KNOCK_BACK_SPEED: speed(0xE289, 0xE28D) = 8, "The speed at which he is knocked back.";
    BODY_WIDTH: pixels(0x891E) & BODY_RIGHT: pixels(0x8925) = 11, "The width, less one, in which sprites touch him.";
    BODY_HEIGHT: pixels(0x8933) & BODY_BOTTOM: pixels(0x893A) = 27, "The height, less one, in which sprites touch him.";
    SHIELD_WIDTH: pixels(0x87A3) & SHIELD_RIGHT: pixels(0x87AB) = 7, "The width, less one, of his shield.";
    SHIELD_HEIGHT: pixels(0x87B9) & SHIELD_BOTTOM: pixels(0x87C1) = 15, "The height, less one, of his shield.";
    SHIELD_DROP: offset(0xB9AB) = 8, "From his y to his shield's.";
    @ acceleration_1: acceleration(ACCELERATIONS.at(0)), "How fast he speeds up with titles 0 to 3.";
    @ acceleration_2: acceleration(ACCELERATIONS.at(1)), "How fast he speeds up with titles 4 to 7.";
    @ acceleration_3: acceleration(ACCELERATIONS.at(2)), "How fast he speeds up with titles 8 to 11.";
    @ acceleration_4: acceleration(ACCELERATIONS.at(3)), "How fast he speeds up with titles 12 to 15.";
    @ swing_windup_frames: frames(SWING_FRAMES.at(0)), "How long a swing takes before it can hit.";
    @ swing_strike_frames: frames(SWING_FRAMES.at(1)), "How long the second phase of a swing lasts, which hits.";
    @ swing_hold_frames: frames(SWING_FRAMES.at(2)), "How long its last phase lasts, which hits at full reach.";
    @ jump_1: pixels(JUMP_ARC.at(0)) & pixels(JUMP_ARC.at(31)), "His rise on frame 1 of a jump, and his fall on frame 32.";
    @ jump_2: pixels(JUMP_ARC.at(1)) & pixels(JUMP_ARC.at(30)), "His rise on frame 2 of a jump, and his fall on frame 31.";
    @ jump_3: pixels(JUMP_ARC.at(2)) & pixels(JUMP_ARC.at(29)), "His rise on frame 3 of a jump, and his fall on frame 30.";
    @ jump_4: pixels(JUMP_ARC.at(3)) & pixels(JUMP_ARC.at(28)), "His rise on frame 4 of a jump, and his fall on frame 29.";
    @ jump_5: pixels(JUMP_ARC.at(4)) & pixels(JUMP_ARC.at(27)), "His rise on frame 5 of a jump, and his fall on frame 28.";
    @ jump_6: pixels(JUMP_ARC.at(5)) & pixels(JUMP_ARC.at(26)), "His rise on frame 6 of a jump, and his fall on frame 27.";
    @ jump_7: pixels(JUMP_ARC.at(6)) & pixels(JUMP_ARC.at(25)), "His rise on frame 7 of a jump, and his fall on frame 26.";
    @ jump_8: pixels(JUMP_ARC.at(7)) & pixels(JUMP_ARC.at(24)), "His rise on frame 8 of a jump, and his fall on frame 25.";
    @ jump_9: pixels(JUMP_ARC.at(8)) & pixels(JUMP_ARC.at(23)), "His rise on frame 9 of a jump, and his fall on frame 24.";
    @ jump_10: pixels(JUMP_ARC.at(9)) & pixels(JUMP_ARC.at(22)), "His rise on frame 10 of a jump, and his fall on frame 23.";
    @ jump_11: pixels(JUMP_ARC.at(10)) & pixels(JUMP_ARC.at(21)), "His rise on frame 11 of a jump, and his fall on frame 22.";
    @ jump_12: pixels(JUMP_ARC.at(11)) & pixels(JUMP_ARC.at(20)), "His rise on frame 12 of a jump, and his fall on frame 21.";
    @ jump_13: pixels(JUMP_ARC.at(12)) & pixels(JUMP_ARC.at(19)), "His rise on frame 13 of a jump, and his fall on frame 20.";
    @ jump_14: pixels(JUMP_ARC.at(13)) & pixels(JUMP_ARC.at(18)), "His rise on frame 14 of a jump, and his fall on frame 19.";
    @ jump_15: pixels(JUMP_ARC.at(14)) & pixels(JUMP_ARC.at(17)), "His rise on frame 15 of a jump, and his fall on frame 18.";
    @ jump_16: pixels(JUMP_ARC.at(15)) & pixels(JUMP_ARC.at(16)), "His rise on frame 16 of a jump, and his fall on frame 17.";
    @ dagger_damage: points(WEAPON_DAMAGES.at(0)), "The damage of the dagger.";
    @ long_sword_damage: points(WEAPON_DAMAGES.at(1)), "The damage of the long sword.";
    @ giant_blade_damage: points(WEAPON_DAMAGES.at(2)), "The damage of the giant blade.";
    @ dragon_slayer_damage: points(WEAPON_DAMAGES.at(3)), "The damage of the Dragon Slayer.";
}

tunables! {
    SPELLS_CAST "spells" [] "How the hero's five spells fly, and what they cost and do.";
    DELUGE_SPEED: speed(0xBB4B, 0xBB46) = 3, "The speed of Deluge.";
    THUNDER_SPEED: speed(0xBB84, 0xBB7F) = 2, "The speed of Thunder, and of Death.";
    FIRE_SPEED: speed(0xBBA2, 0xBB9D) = 4, "The speed of Fire.";
    THUNDER_SPENT_FRAMES: countdown(0xBB92) = 24, "How long Thunder flies on, harmless, after a hit.";
    FIRE_SPENT_FRAMES: countdown(0xBBDA) = 255, "How long Fire flies on, harmless, after a hit.";
    TILTE_SPEED: speed(0xBBFF, 0xBBFA) = 1, "The speed across of Tilte as it wavers.";
    TILTE_PERIOD: period(0xBC0C) = 64, "The time in which the speed of its wavering swells and fades.";
    TILTE_WAVER_SPEED: slow_wave(TILTE_PERIOD, 0xBC11) = 1, "The top speed of its wavering.";
    TILTE_START: frames(0xBAD1) = 33, "How far into `tilte_period` it starts.";
    TILTE_TURN: every(0xBC23) = 32, "The interval at which it turns up, and then shoots off.";
    TILTE_DASH_SPEED: speed(0xBC49, 0xBC41) = 4, "Its speed across, and up, once it shoots off.";
    TILTE_BURST_FRAMES: frames(0xBCA6) = 16, "How long its burst lasts after a hit.";
    @ deluge_damage: points(SPELL_DAMAGES.at(0)), "The damage of Deluge.";
    @ thunder_damage: points(SPELL_DAMAGES.at(1)), "The damage of Thunder.";
    @ fire_damage: points(SPELL_DAMAGES.at(2)), "The damage of Fire.";
    @ death_damage: points(SPELL_DAMAGES.at(3)), "The damage of Death.";
    @ tilte_damage: points(SPELL_DAMAGES.at(4)), "The damage of Tilte.";
    @ deluge_cost: number(SPELL_COSTS.at(0)), "The magic points that Deluge costs.";
    @ thunder_cost: number(SPELL_COSTS.at(1)), "The magic points that Thunder costs.";
    @ fire_cost: number(SPELL_COSTS.at(2)), "The magic points that Fire costs.";
    @ death_cost: number(SPELL_COSTS.at(3)), "The magic points that Death costs.";
    @ tilte_cost: number(SPELL_COSTS.at(4)), "The magic points that Tilte costs.";
}

tunables! {
    ITEMS_USED "items" [] "What the items do.";
    GLOVE_SECONDS: seconds(0xC7DD) = 20, "How long the glove works.";
    OINTMENT_SECONDS: seconds(0xC888) = 30, "How long the ointment works.";
    HOUR_GLASS_SECONDS: seconds(0xC5E2) = 15, "How long the hour glass works.";
    HOUR_GLASS_MUSIC: music(0xC5E7) = 0x0B, "The music of the hour glass.";
    ITEM_EXPERIENCE: number(0xC60A) = 100, "The experience for taking a glove or an ointment.";
    POISON_DAMAGE: health(0xC854, 0xC859) = 16, "What poison takes from the hero.";
    @ wing_boots_seconds_1: seconds(WING_BOOTS_SECONDS.at(0)), "How long the wing boots work with titles 0 to 3.";
    @ wing_boots_seconds_2: seconds(WING_BOOTS_SECONDS.at(1)), "How long the wing boots work with titles 4 to 7.";
    @ wing_boots_seconds_3: seconds(WING_BOOTS_SECONDS.at(2)), "How long the wing boots work with titles 8 to 11.";
    @ wing_boots_seconds_4: seconds(WING_BOOTS_SECONDS.at(3)), "How long the wing boots work with titles 12 to 15.";
    @ dagger_glove_bonus: points(GLOVE_BONUSES.at(0)), "The damage that the glove adds to the dagger.";
    @ long_sword_glove_bonus: points(GLOVE_BONUSES.at(1)), "The damage that the glove adds to the long sword.";
    @ giant_blade_glove_bonus: points(GLOVE_BONUSES.at(2)), "The damage that the glove adds to the giant blade.";
    @ dragon_slayer_glove_bonus: points(GLOVE_BONUSES.at(3)), "The damage that the glove adds to the Dragon Slayer.";
}

tunables! {
    TERRAIN "terrain" [] "Crumbling floors, the stone that is pushed aside, and locked doors.";
    CRUMBLE_INTERVAL: every(0xE908) = 8, "The time between two stages of a crumbling floor.";
    PUSH_SOUND_FRAMES: frames(0xE99B) = 63, "How long he pushes the stone before it sounds.";
    PUSHING_FRAMES: frames(0xE9A6) = 96, "How long he pushes the stone before it moves.";
    LADDER_RUNGS: repeats(0xD735) = 7, "How many blocks long the ladder is that the stone lets down.";
    LADDER_TOP: number(0xD739) = 0x22, "The place of that ladder's top: 16 times its row, plus its column.";
    STONE_REGION: number(0xD772) = 1, "The region in which the stone stays pushed.";
    STONE_SCREEN: number(0xD778) = 40, "The screen on which it does.";
    KEY_A_DIALOGUE: dialogue(0xEB59) = 0x7D, "The dialogue of a door that needs key A.";
    KEY_K_DIALOGUE: dialogue(0xEB69) = 0x7C, "The dialogue of a door that needs key K.";
    KEY_Q_DIALOGUE: dialogue(0xEB79) = 0x7B, "The dialogue of a door that needs key Q.";
    KEY_J_DIALOGUE: dialogue(0xEB89) = 0x02, "The dialogue of a door that needs key J.";
    KEY_JO_DIALOGUE: dialogue(0xEB99) = 0x7E, "The dialogue of a door that needs key Jo.";
    ELF_RING_DIALOGUE: dialogue(0xEBA9) = 0x7F, "The dialogue of a door that needs the ring of Elf.";
    DWORF_RING_DIALOGUE: dialogue(0xEBB9) = 0x7F, "The dialogue of a door that needs the ring of Dworf.";
    DEMONS_RING_DIALOGUE: dialogue(0xEBC9) = 0x7F, "The dialogue of a door that needs the Demon's ring.";
}
