//! The ways in which a sprite picks its pose. A pose is counted from its entry of `FIRST_FRAMES`.

use super::tables::*;
use crate::behaviour::*;
use crate::oam::{DrawTarget, flip_for};
use crate::ram::layout::*;
use crate::sprite::Actor;
use crate::sprite::drawing::Look;

/// Where a ROM keeps, for each sprite, the address less one of its animation routine.
const ROUTINE_TABLE: u16 = 0x8087;

macro_rules! animations {
    ($($name:ident $addresses:tt $doc:literal $look:expr;)*) => {
        /// How a sprite picks its pose. Unless it says otherwise, it is drawn the way it faces.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Animation {
            $(#[doc = $doc] $name),*
        }

        impl Animation {
            pub const ALL: &[Animation] = &[$(Animation::$name),*];

            pub fn name(self) -> &'static str {
                [$(stringify!($name)),*][self as usize]
            }

            /// The original's routines, in bank 14, that animate this way.
            pub fn routines(self) -> &'static [u16] {
                const ROUTINES: &[&[u16]] = &[$(&$addresses),*];
                ROUTINES[self as usize]
            }

            #[inline(always)]
            pub(crate) fn look(self, me: &mut Actor<'_>) -> Look {
                match self {
                    $(Animation::$name => {
                        let look: fn(&mut Actor<'_>) -> Look = $look;
                        look(me)
                    })*
                }
            }
        }
    };
}

animations! {
    Invisible [0x8C98] "Draws nothing." |me| me.unseen();
    Still [0xA30A, 0xA34B] "Pose 0, never mirrored." |_| Look::unmirrored(0);
    Flutter [0x8EC2, 0xA120] "Poses 0 and 1, four frames each." |me| me.faced(me.alternate(4));
    Walk [0x8FD9, 0x929F, 0x93AC, 0x9442, 0x95AE, 0x9853] "Poses 0 and 1, eight frames each."
        |me| me.faced(me.alternate(8));
    Idle [0xA2A0, 0xA2AF, 0xA2D8, 0xA2FE, 0xA304] "Poses 0 and 1, sixteen frames each."
        |me| me.faced(me.alternate(16));
    IdleLeft [0xA290, 0xA2F7] "As `Idle`, never mirrored." |me| Look::unmirrored(me.alternate(16));
    IdleRight [0xA2E7] "As `Idle`, always mirrored." |me| Look::mirrored(me.alternate(16));
    Spin [0xA1F5] "Poses 0 to 3, four frames each." |me| me.faced(me.cycle(4));
    Cycle [0x9C7B] "Poses 0 to 3, eight frames each." |me| me.faced(me.cycle(8));
    Flicker [0xA0E8] "As `Flutter`, never mirrored." |me| Look::unmirrored(me.alternate(4));
    ByPhase [0x9513, 0x9535] "The pose is the phase." |me| me.faced(me[PHASE]);
    ByMemo [0xA06E] "The pose is the one that the behaviour keeps in `MEMO`." |me| me.faced(me[MEMO]);
    Tumble [0xA1C2] "As `ByMemo`, never mirrored." |me| Look::unmirrored(me[MEMO]);
    Bread [0xA313] "Pose 0 from tile 0, never mirrored." |_| Look::Pieces(|me, target, put| {
        me[FLIP] = 0;
        put(me, 0, DrawTarget { first_tile: 0, ..target })
    });
    Coin [0x8D6E] "Poses 0 and 1 by the coin's age, never mirrored." coin::look;
    Split [0x822E] "Pose 0, with 1 flying up and 2 down, from tile 0, on every other frame."
        |_| Look::Pieces(deaths::split);
    Burst [0x828B] "Pose 0 and four sparks flying apart, from tile 0, on every other frame."
        |_| Look::Pieces(deaths::burst);
    Blasts [0x8279] "`Burst` in phases 2 and 7, else `Split`."
        |me| Look::Pieces(if matches!(me[PHASE], 2 | 7) { deaths::burst } else { deaths::split });
    Rock [0x9EE4] "Pose 3, then 5 as it crumbles." rock::look;
    Raiden [0x8D80] "As `Flutter`; poses 2 and 3 in phase 2."
        |me| me.faced(if me[PHASE] == 2 { 2 + me.alternate(8) } else { me.alternate(4) });
    NecronAides [0x8E44] "As `Walk`; as `Flutter` once knocked off its ladder." necron_aides::look;
    Zombie [0x8E57] "`ZOMBIE_POSES` in odd phases, else pose 0."
        |me| me.faced(if me.in_odd_phase() { me.look_up(ZOMBIE_POSES, me.cycle(8)) } else { 0 });
    Bihoruda [0x8F18] "Pose 0 at its fastest, else 1." bihoruda::look;
    Yuinaru [0x9033] "Poses 0 and 1 by its timer." yuinaru::look;
    Snowman [0x9044] "Pose 0 in phase 0, as `Walk` in phase 1, else as `Flutter`."
        |me| me.faced(match me[PHASE] { 0 => 0, 1 => me.alternate(8), _ => me.alternate(4) });
    Nash [0x90DF] "Unseen, then blinking, then poses 0 to 2 as it throws." nash::look;
    FireGiant [0x910F] "As `Flutter` in phase 2, else pose 2."
        |me| me.faced(if me[PHASE] == 2 { me.alternate(4) } else { 2 });
    Ishiisu [0x918E] "As `Flutter` in even phases, else poses 2 and 3 as it throws." ishiisu::look;
    ExecutionHood [0x921F] "As `Flutter` in every fourth phase, else pose 0." execution_hood::look;
    Rokusutahn [0x990B] "Poses 0 to 3, sixteen frames each, mirrored as the last drawing was."
        |me| me.as_last_drawn(me.cycle(16));
    Snake [0x9ADC] "Three joints of pose 4, and a head of poses 0 to 3." |_| Look::Pieces(snake::pieces);
    Charron [0x9261] "As `Walk` in even phases but 0, pose 2 in phase 5, else pose 1."
        |me| me.faced(match me[PHASE] { 5 => 2, 0 => 1, _ if me.in_odd_phase() => 1, _ => me.alternate(8) });
    Geributa [0x9287] "Pose 2 in phase 0, else as `Flutter`."
        |me| me.faced(if me[PHASE] == 0 { 2 } else { me.alternate(4) });
    Grimlock [0x92B0] "Pose 0 up to phase 7, pose 3 in phases 9 and 11, else `GRIMLOCK_POSES`."
        |me| me.faced(match me[PHASE] { 0..=7 => 0, 9 | 11 => 3, _ => me.look_up(GRIMLOCK_POSES, me.cycle(8)) });
    Myconid [0x93BD] "As `Idle` in phases 1 and 3, as `Walk` in phase 5, else pose 0."
        |me| me.faced(match me[PHASE] { 1 | 3 => me.alternate(16), 5 => me.alternate(8), _ => 0 });
    SkeletonKnight [0x9453] "Pose 3 in phase 0, poses 0 and 2 in phase 2, else 1 and 2."
        |me| me.faced(match me[PHASE] { 0 => 3, 2 => 2 * me.alternate(16), _ => 1 + me.alternate(8) });
    GiantStrider [0x947D] "Pose 2 in phase 2, else as `Flutter`."
        |me| me.faced(if me[PHASE] == 2 { 2 } else { me.alternate(4) });
    Maskman [0x951C] "As `Walk` in odd phases, else pose 4."
        |me| me.faced(if me.in_odd_phase() { me.alternate(8) } else { 4 });
    Magman [0x961B] "As `Walk` in odd phases, else unseen." magman::look;
    Spearman [0x96EA] "As `Walk` in phase 0, else poses 2 and 3." spearman::look;
    Ikeda [0x9704] "As `Flutter` in odd phases, else pose 2."
        |me| me.faced(if me.in_odd_phase() { me.alternate(4) } else { 2 });
    Muppet [0x975E] "As `Idle`, starting with pose 1." muppet::look;
    Lamprey [0x9770] "`LAMPREY_POSES`, mirrored by `LAMPREY_FLIPS`." |me| {
        let step = me[ANIMATION_CLOCK] / 8 % 8;
        let flip = flip_for(me.is(FACES_RIGHT)) ^ me.look_up(LAMPREY_FLIPS, step);
        Look::Whole { flip, pose: Some(me.look_up(LAMPREY_POSES, step)) }
    };
    Monodron [0x979B] "`MONODRON_POSES`, by phase."
        |me| me.faced(me.look_up(MONODRON_POSES, me[PHASE].wrapping_sub(1) % 4));
    Tamazutsu [0x98B3] "Poses 0 to 6 as it comes up and sinks. Keeps the phase below 4." tamazutsu::look;
    Ripasheiku [0x9C51] "Pose 0 in phase 0, poses 1 and 3 in phase 3, else 1 and 2." ripasheiku::look;
    Borabohra [0x9CD0] "Poses 0 to 2 as it rises, then 4 to 7." borabohra::look;
    Pakukame [0x9D94] "`PAKUKAME_POSES` by phase, mirrored as the last drawing was." pakukame::look;
    Zorugeriru [0x9E4F] "`ZORUGERIRU_POSES` in odd phases, else the first of them." zorugeriru::look;
    KingGrieve [0x9FC4] "`GRIEVE_POSES`; only the third of them as it dives." king_grieve::look;
    Townsfolk [0xA26B, 0xA28A, 0xA28D] "`TOWNSFOLK_POSES`; only the first of them in phase 2."
        |me| me.faced(me.look_up(TOWNSFOLK_POSES, if me[PHASE] == 2 { 0 } else { me.cycle(8) }));
    King [0xA2BE] "As `IdleRight`, counted from `KING_POSES`."
        |me| Look::mirrored(me.look_up(KING_POSES, me[PHASE].wrapping_sub(1)).wrapping_add(me.alternate(16)));
    Fountain [0xA335] "`FOUNTAIN_POSES`, never mirrored." springs::fountain_look;
    Spring [0xA5D2] "Unseen in phase 0, poses 0 to 3 in phase 1, then as `Fountain`." springs::spring_look;
}

impl Animation {
    /// The address of a sprite's entry in a ROM's table of animation routines.
    pub const fn table_entry(id: u8) -> u16 {
        ROUTINE_TABLE + 2 * id as u16
    }

    /// The animation that an entry of that table stands for, if it is one of the game's.
    pub fn from_table_entry(entry: u16) -> Option<Animation> {
        let routine = entry.wrapping_add(1);
        Animation::ALL.iter().copied().find(|animation| animation.routines().contains(&routine))
    }
}
