//! The constants of the game's code that a ROM or a script may change.
//!
//! Each is the operand of one or more of the original's instructions, or an entry of one of its
//! tables. The engine reads every such byte from [`Tables`] at its own address, so it is exact
//! whatever they hold. Each owner declares its constants beside the code that uses them, with
//! `tunables!`; the assembler, editor help and manual read the same rows from [`OWNERS`].

mod apply;
mod declare;
pub(crate) mod operand;
pub(crate) mod part;
mod value;

use crate::behaviour::*;
use crate::data::tables::*;
use crate::{hero, sound, sprite};
use alloc::vec::Vec;
pub use apply::{Refusal, apply};
use core::fmt;
pub(crate) use declare::tunables;
use part::{ONE, Part, Site, Steps};
pub use value::{Allowed, Unit, Value};

/// Everyone who has constants: the hero, monsters and bosses, shots, drops, and the rest.
#[rustfmt::skip]
pub static OWNERS: &[&Owner] = &[
    &hero::tunables::HERO, &hero::tunables::SPELLS_CAST, &hero::tunables::ITEMS_USED,
    &sprite::tunables::SPRITES,
    &bihoruda::OWNER, &execution_hood::OWNER, &giant_bees::OWNER, &hornet::OWNER, &ishiisu::OWNER,
    &lilith::OWNER, &magman::OWNER, &muppet::OWNER, &naga::OWNER, &nash::OWNER,
    &necron_aides::OWNER, &spearman::OWNER, &sugata::OWNER, &tamazutsu::OWNER,
    &winged_skeleton::OWNER, &wolfman::OWNER, &yareeka::OWNER, &yuinaru::OWNER,
    &borabohra::OWNER, &king_grieve::OWNER, &pakukame::OWNER, &ripasheiku::OWNER,
    &shadow_eura::OWNER, &snake::OWNER, &zorugeriru::OWNER,
    &shots::THROWN, &shots::BOSS, &shots::STRAIGHT, &shots::AIMED, &shots::FIREBALL, &rock::OWNER,
    &coin::OWNER, &deaths::MONSTER, &deaths::BOSS, &prizes::OWNER, &springs::OWNER,
    &hero::tunables::TERRAIN, &sound::OWNER,
];

/// The tables that hold constants, each with its [`fingerprint`] in the USA game.
static USA_TABLES: &[(Table, u32)] = &[
    (GLOVE_BONUSES, 0x2A67_8911),
    (SPELL_PUSH_FRAMES, 0x6B43_0100),
    (CLIMB_FRACTIONS, 0x98AE_38F5),
    (CLIMB_PIXELS, 0x4A95_F382),
    (BUZZ_FRACTIONS, 0x6247_C765),
    (BUZZ_PIXELS, 0x234E_D43F),
    (HOVER_OFFSETS, 0xF1C6_174D),
    (WYVERN_MUZZLE, 0x719E_3E5D),
    (GRIEVE_MUZZLE, 0x2176_B0FD),
    (EURA_STRIDES, 0xD623_C8DD),
    (EURA_MUZZLE, 0x3176_CA2D),
    (SPELL_DAMAGES, 0xE252_D978),
    (WEAPON_DAMAGES, 0xBA38_36E5),
    (SPELL_COSTS, 0x5062_E89D),
    (WING_BOOTS_SECONDS, 0x5413_8865),
    (SWING_FRAMES, 0xC7DF_163C),
    (ACCELERATIONS, 0x3458_8E45),
    (JUMP_ARC, 0xDCF3_4CAD),
];

/// A monster, a shot, the hero, or another part of the game that has constants.
#[derive(Debug)]
pub struct Owner {
    /// In lower case with hyphens: a monster's is that of its sprite in the game.
    pub name: &'static str,
    /// The ids of the behaviours that use its constants.
    pub behaviours: &'static [u8],
    pub doc: &'static str,
    pub tunables: &'static [Tunable],
}

/// One constant, with all its bytes and copies.
pub struct Tunable {
    pub owner: &'static str,
    /// In lower case with underscores.
    pub name: &'static str,
    /// What it is, without its [`unit`](Self::unit).
    pub doc: &'static str,
    /// The first decides its unit.
    pub(crate) parts: &'static [Part],
    /// Its value in the USA game. The entries of tables have none here.
    pub usa: Option<f64>,
    /// The least and the most that make sense, where the bytes could hold more.
    pub(crate) limits: Option<(i32, i32)>,
}

/// Every constant, owner by owner.
pub fn all() -> impl Iterator<Item = &'static Tunable> + Clone {
    OWNERS.iter().flat_map(|owner| owner.tunables)
}

/// Those whose constants a behaviour uses.
pub fn of_behaviour(id: u8) -> impl Iterator<Item = &'static Owner> {
    OWNERS.iter().copied().filter(move |owner| owner.behaviours.contains(&id))
}

/// The address of each byte of code that is a constant, with what the USA game has there.
pub fn operands() -> impl Iterator<Item = (u16, u8)> {
    let tables = Tables::blank();
    let sites = all().filter(|tunable| tunable.usa.is_some()).flat_map(Tunable::sites);
    sites.map(move |site| (site.address, tables.at(site.address)))
}

/// Gives all [`operands`] their bytes of the USA game.
pub fn reset(tables: &mut Tables) {
    for tunable in all() {
        if let Some(usa) = tunable.usa {
            tunable.write(tables, (usa * f64::from(ONE)) as i32);
        }
    }
}

/// Whether tables hold the game's code, and are not a pack's.
pub fn holds_code(tables: &Tables) -> bool {
    is_true_of_most(|tunable| tunable.is_in_code(tables))
}

/// The constants whose instructions a ROM no longer has, since a patch has replaced them or it is
/// of another release.
pub fn displaced(tables: &Tables) -> Vec<&'static Tunable> {
    let candidates = holds_code(tables).then(all).into_iter().flatten();
    candidates.filter(|tunable| !tunable.is_in_code(tables)).collect()
}

/// The constants that differ from the USA game's, with their values. A pack's own tables do not
/// count, and tables that never held the constants have none.
pub fn changes(tables: &Tables) -> Vec<(&'static Tunable, Value)> {
    let is_rom = holds_code(tables);
    let has_them = is_rom || is_true_of_most(|tunable| tunable.is_as_in_usa(tables));
    let is_there = |tunable: &&Tunable| match is_rom {
        true => tunable.is_in_code(tables),
        false => has_them && tunable.usa.is_some(),
    };
    let changed = all().filter(is_there).filter(|tunable| !tunable.is_as_in_usa(tables));
    changed.map(|tunable| (tunable, tunable.read(tables))).collect()
}

fn is_true_of_most(test: impl Fn(&Tunable) -> bool) -> bool {
    let in_code = all().filter(|tunable| tunable.usa.is_some());
    2 * in_code.clone().filter(|tunable| test(tunable)).count() > in_code.count()
}

/// The FNV-1a hash of a table.
fn fingerprint(bytes: &[u8]) -> u32 {
    bytes.iter().fold(0x811C_9DC5, |hash, &byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

impl Owner {
    pub fn named(name: &str) -> Option<&'static Owner> {
        OWNERS.iter().copied().find(|owner| is_same_name(owner.name, name))
    }

    pub fn tunable(&self, name: &str) -> Option<&'static Tunable> {
        self.tunables.iter().find(|tunable| is_same_name(tunable.name, name))
    }
}

/// Case plays no part, and a hyphen is as good as an underscore.
fn is_same_name(known: &str, typed: &str) -> bool {
    let plain = |letter: u8| if letter == b'-' { b'_' } else { letter.to_ascii_lowercase() };
    known.bytes().map(plain).eq(typed.bytes().map(plain))
}

impl Tunable {
    pub fn unit(&self) -> Unit {
        self.parts[0].unit
    }

    /// What it is, and its unit.
    pub fn description(&self) -> alloc::string::String {
        alloc::format!("{} {}", self.doc, self.unit().sentence()).trim_end().into()
    }

    pub fn read(&self, tables: &Tables) -> Value {
        let bytes = || Value::Bytes(self.sites().map(|site| tables.at(site.address)).collect());
        self.number(tables).map_or_else(bytes, |number| Value::Number(real(number)))
    }

    /// Whether a ROM has it as the USA game does. An entry of a table counts as changed when any
    /// entry of that table is.
    pub fn is_as_in_usa(&self, tables: &Tables) -> bool {
        if let Some(usa) = self.usa {
            return self.read(tables) == Value::Number(usa);
        }
        let holds_it = |table: &Table| self.sites().any(|site| table.contains(site.address));
        let mut holders = USA_TABLES.iter().filter(|(table, _)| holds_it(table));
        holders.all(|&(table, usa)| fingerprint(tables.bytes(table)) == usa)
    }

    /// The bytes that setting it can change: its own, in the order of [`Value::Bytes`], then any
    /// that keep another constant at its value.
    pub fn addresses(&'static self) -> Vec<u16> {
        let following = self.followers().flat_map(Tunable::sites).filter(|site| self.leads(site));
        self.sites().chain(following).map(|site| site.address).collect()
    }

    /// Whether each of its operands follows an instruction that takes one.
    fn is_in_code(&self, tables: &Tables) -> bool {
        /// The opcodes that load, compare, add, subtract or mask with the byte after them.
        const TAKE_A_CONSTANT: [u8; 7] = [0xA9, 0xA0, 0xC9, 0xC0, 0x69, 0xE9, 0x29];

        let is_operand = |site: &Site| TAKE_A_CONSTANT.contains(&tables.at(site.address - 1));
        self.usa.is_none() || self.sites().all(is_operand)
    }

    fn sites(&self) -> impl Iterator<Item = &'static Site> + Clone + use<> {
        self.parts.iter().flat_map(|part| part.sites.iter().flatten())
    }

    /// Those whose bytes are reckoned from one of this one's, as a wave's speed is from its period.
    fn followers(&'static self) -> impl Iterator<Item = &'static Tunable> {
        let fellows = Owner::named(self.owner).map_or(&[][..], |owner| owner.tunables);
        fellows.iter().filter(|other| other.sites().any(|site| self.leads(site)))
    }

    fn leads(&self, follower: &Site) -> bool {
        self.sites().any(|site| Some(site.address) == follower.leader)
    }

    fn steps(&self) -> Steps {
        let steps = self.parts[0].steps;
        self.limits.map_or(steps, |(min, max)| Steps { min: min * ONE, max: max * ONE, ..steps })
    }

    /// Its value in 1/256ths, if some allowed one gives its bytes.
    fn number(&self, tables: &Tables) -> Option<i32> {
        let gives_them = |&number: &i32| {
            self.sites().all(|site| site.byte(number, tables) == Some(tables.at(site.address)))
        };
        match self.parts[0].sites {
            [Some(low), Some(high)] if self.steps().is_fine() => {
                let pair = [low, high].map(|site| tables.at(site.address));
                Some(u16::from_le_bytes(pair).into()).filter(gives_them)
            }
            _ => self.steps().all().find(gives_them),
        }
    }

    /// Writes a number of 1/256ths if its bytes can hold it, and says whether they can.
    fn write(&self, tables: &mut Tables, number: i32) -> bool {
        let fits = self.sites().all(|site| site.byte(number, tables).is_some());
        for site in self.sites().filter(|_| fits) {
            tables.set_at(site.address, site.byte(number, tables).unwrap_or_default());
        }
        fits
    }
}

fn real(number: i32) -> f64 {
    f64::from(number) / f64::from(ONE)
}

impl PartialEq for Tunable {
    fn eq(&self, other: &Tunable) -> bool {
        (self.owner, self.name) == (other.owner, other.name)
    }
}

impl Eq for Tunable {}

impl fmt::Debug for Tunable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.owner, self.name)
    }
}
