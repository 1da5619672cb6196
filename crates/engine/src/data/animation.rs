//! The ways in which a sprite picks its pose. A pose is counted from its entry of `FIRST_FRAMES`.

/// Where a ROM keeps, for each sprite, the address less one of its animation routine.
const ROUTINE_TABLE: u16 = 0x8087;

macro_rules! animations {
    ($($name:ident $addresses:tt $doc:literal;)*) => {
        /// How a sprite picks its pose. Unless it says otherwise, it is drawn the way it faces.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Animation {
            $(#[doc = $doc] $name),*
        }

        impl Animation {
            pub const ALL: &[Animation] = &[$(Animation::$name),*];

            /// The name of its variant.
            pub fn name(self) -> &'static str {
                [$(stringify!($name)),*][self as usize]
            }

            /// The original's routines, in bank 14, that animate this way.
            pub fn routines(self) -> &'static [u16] {
                const ROUTINES: &[&[u16]] = &[$(&$addresses),*];
                ROUTINES[self as usize]
            }
        }
    };
}

animations! {
    Invisible [0x8C98] "Draws nothing.";
    Still [0xA30A, 0xA34B] "Pose 0, never mirrored.";
    Flutter [0x8EC2, 0xA120] "Poses 0 and 1, four frames each.";
    Walk [0x8FD9, 0x929F, 0x93AC, 0x9442, 0x95AE, 0x9853] "Poses 0 and 1, eight frames each.";
    Idle [0xA2A0, 0xA2AF, 0xA2D8, 0xA2FE, 0xA304] "Poses 0 and 1, sixteen frames each.";
    IdleLeft [0xA290, 0xA2F7] "As `Idle`, never mirrored.";
    IdleRight [0xA2E7] "As `Idle`, always mirrored.";
    Spin [0xA1F5] "Poses 0 to 3, four frames each.";
    Cycle [0x9C7B] "Poses 0 to 3, eight frames each.";
    Flicker [0xA0E8] "As `Flutter`, never mirrored.";
    ByPhase [0x9513, 0x9535] "The pose is the phase.";
    ByMemo [0xA06E] "The pose is the one that the behaviour keeps in `MEMO`.";
    Tumble [0xA1C2] "As `ByMemo`, never mirrored.";
    Bread [0xA313] "Pose 0 from tile 0, never mirrored.";
    Coin [0x8D6E] "Poses 0 and 1 by the coin's age, never mirrored.";
    Split [0x822E] "Pose 0, with 1 flying up and 2 down, from tile 0, on every other frame.";
    Burst [0x828B] "Pose 0 and four sparks flying apart, from tile 0, on every other frame.";
    Blasts [0x8279] "`Burst` in phases 2 and 7, else `Split`.";
    Rock [0x9EE4] "Pose 3, then 5 as it crumbles.";
    Raiden [0x8D80] "As `Flutter`; poses 2 and 3 in phase 2.";
    NecronAides [0x8E44] "As `Walk`; as `Flutter` once knocked off its ladder.";
    Zombie [0x8E57] "`ZOMBIE_POSES` in odd phases, else pose 0.";
    Bihoruda [0x8F18] "Pose 0 at its fastest, else 1.";
    Yuinaru [0x9033] "Poses 0 and 1 by its timer.";
    Snowman [0x9044] "Pose 0 in phase 0, as `Walk` in phase 1, else as `Flutter`.";
    Nash [0x90DF] "Unseen, then blinking, then poses 0 to 2 as it throws.";
    FireGiant [0x910F] "As `Flutter` in phase 2, else pose 2.";
    Ishiisu [0x918E] "As `Flutter` in even phases, else poses 2 and 3 as it throws.";
    ExecutionHood [0x921F] "As `Flutter` in every fourth phase, else pose 0.";
    Rokusutahn [0x990B] "Poses 0 to 3, sixteen frames each, mirrored as the last drawing was.";
    Snake [0x9ADC] "Three joints of pose 4, and a head of poses 0 to 3.";
    Charron [0x9261] "As `Walk` in even phases but 0, pose 2 in phase 5, else pose 1.";
    Geributa [0x9287] "Pose 2 in phase 0, else as `Flutter`.";
    Grimlock [0x92B0] "Pose 0 up to phase 7, pose 3 in phases 9 and 11, else `GRIMLOCK_POSES`.";
    Myconid [0x93BD] "As `Idle` in phases 1 and 3, as `Walk` in phase 5, else pose 0.";
    SkeletonKnight [0x9453] "Pose 3 in phase 0, poses 0 and 2 in phase 2, else 1 and 2.";
    GiantStrider [0x947D] "Pose 2 in phase 2, else as `Flutter`.";
    Maskman [0x951C] "As `Walk` in odd phases, else pose 4.";
    Magman [0x961B] "As `Walk` in odd phases, else unseen.";
    Spearman [0x96EA] "As `Walk` in phase 0, else poses 2 and 3.";
    Ikeda [0x9704] "As `Flutter` in odd phases, else pose 2.";
    Muppet [0x975E] "As `Idle`, starting with pose 1.";
    Lamprey [0x9770] "`LAMPREY_POSES`, mirrored by `LAMPREY_FLIPS`.";
    Monodron [0x979B] "`MONODRON_POSES`, by phase.";
    Tamazutsu [0x98B3] "Poses 0 to 6 as it comes up and sinks. Keeps the phase below 4.";
    Ripasheiku [0x9C51] "Pose 0 in phase 0, poses 1 and 3 in phase 3, else 1 and 2.";
    Borabohra [0x9CD0] "Poses 0 to 2 as it rises, then 4 to 7.";
    Pakukame [0x9D94] "`PAKUKAME_POSES` by phase, mirrored as the last drawing was.";
    Zorugeriru [0x9E4F] "`ZORUGERIRU_POSES` in odd phases, else the first of them.";
    KingGrieve [0x9FC4] "`GRIEVE_POSES`; only the third of them as it dives.";
    Townsfolk [0xA26B, 0xA28A, 0xA28D] "`TOWNSFOLK_POSES`; only the first of them in phase 2.";
    King [0xA2BE] "As `IdleRight`, counted from `KING_POSES`.";
    Fountain [0xA335] "`FOUNTAIN_POSES`, never mirrored.";
    Spring [0xA5D2] "Unseen in phase 0, poses 0 to 3 in phase 1, then as `Fountain`.";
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
