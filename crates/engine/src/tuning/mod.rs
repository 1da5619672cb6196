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
mod roms;
mod surroundings;
mod value;

use crate::behaviour::*;
use crate::data::Tables;
use crate::names::same_name;
use crate::{hero, sound, sprite};
use alloc::vec::Vec;
pub use apply::{Refusal, apply};
use core::fmt;
pub(crate) use declare::tunables;
use part::{ONE, Part, Site, Steps};
pub(crate) use roms::fingerprint;
pub use roms::{changes, displaced, holds_code, surroundings, with_lost_restored};
pub use value::{Allowed, Unit, Value};

/// All owners of constants: the hero, monsters and bosses, shots, drops, and the rest.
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

/// A monster, a shot, the hero, or another part of the game that has constants.
#[derive(Debug)]
pub struct Owner {
    /// In lower case with hyphens. A monster's is its sprite's name.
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
    /// The first part decides the unit.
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

/// The owners whose constants a behaviour uses.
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
            Tunable::write_to(tunable.sites(), tables, (usa * f64::from(ONE)) as i32);
        }
    }
}

impl Owner {
    pub fn named(name: &str) -> Option<&'static Owner> {
        OWNERS.iter().copied().find(|owner| same_name(owner.name, name))
    }

    pub fn tunable(&self, name: &str) -> Option<&'static Tunable> {
        self.tunables.iter().find(|tunable| same_name(tunable.name, name))
    }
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
        if self.is_taken_over(tables) {
            return Value::TAKEN_OVER;
        }
        if let Some(number) = self.number(tables) {
            return Value::Number(real(number));
        }
        // For a copy that a patch has overwritten, report the USA game's byte.
        let mut own = Tables::blank();
        self.live_sites(tables)
            .iter()
            .for_each(|site| own.set_at(site.address, tables.at(site.address)));
        Value::Bytes(self.sites().map(|site| own.at(site.address)).collect())
    }

    /// If the constant indexes a table and one of `bytes` is out of range, the table's length.
    pub fn overruns(&self, bytes: &[u8]) -> Option<u8> {
        let length = u8::try_from(self.parts[0].steps.max / ONE + 1).ok()?;
        let is_index = matches!(self.unit(), Unit::Sprite | Unit::Number) && length < u8::MAX;
        (is_index && bytes.iter().any(|&byte| byte >= length)).then_some(length)
    }

    /// The bytes that setting it can change: its own, in the order of [`Value::Bytes`], then any
    /// that keep another constant at its value.
    pub fn addresses(&'static self) -> Vec<u16> {
        let following = self.followers().flat_map(Tunable::sites).filter(|site| self.leads(site));
        self.sites().chain(following).map(|site| site.address).collect()
    }

    fn sites(&self) -> impl Iterator<Item = &'static Site> + Clone + use<> {
        self.parts.iter().flat_map(|part| part.sites.iter().flatten())
    }

    /// The constants whose bytes depend on this one, as a wave's speed depends on its period.
    fn followers(&'static self) -> impl Iterator<Item = &'static Tunable> {
        let fellows = Owner::named(self.owner).map_or(&[][..], |owner| owner.tunables);
        fellows.iter().filter(|other| other.sites().any(|site| self.leads(site)))
    }

    fn leads(&self, follower: &Site) -> bool {
        self.sites().any(|site| Some(site.address) == follower.leader)
    }

    fn steps(&self, tables: &Tables) -> Steps {
        let mut steps = self.parts[0].steps;
        if self.unit() == Unit::Sprite {
            steps.max = (i32::from(tables.kind_count()) - 1) * ONE;
        }
        self.limits.map_or(steps, |(min, max)| Steps { min: min * ONE, max: max * ONE, ..steps })
    }

    /// The value in 1/256ths, if any allowed value encodes to the bytes in `tables`.
    fn number(&self, tables: &Tables) -> Option<i32> {
        let sites = self.live_sites(tables);
        let gives_them = |&number: &i32| {
            sites.iter().all(|site| site.byte(number, tables) == Some(tables.at(site.address)))
        };
        match self.parts[0].sites {
            [Some(low), Some(high)] if self.steps(tables).is_fine() => {
                let pair = [low, high].map(|site| tables.at(site.address));
                Some(u16::from_le_bytes(pair).into()).filter(gives_them)
            }
            _ => self.steps(tables).all().find(gives_them),
        }
    }

    /// Writes a number of 1/256ths if its bytes can hold it, and says whether they can.
    fn write(&self, tables: &mut Tables, number: i32) -> bool {
        Tunable::write_to(self.live_sites(tables).into_iter(), tables, number)
    }

    fn write_to(
        sites: impl Iterator<Item = &'static Site> + Clone,
        tables: &mut Tables,
        number: i32,
    ) -> bool {
        let fits = sites.clone().all(|site| site.byte(number, tables).is_some());
        for site in sites.filter(|_| fits) {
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
