//! What is worth trying in a state. None of this bears on a proof.

use super::goal::is_hostile;
use super::guide::{Guide, Scratch};
use super::state::LOWEST_ROW;
use crate::terrain::{Move, is_airborne, is_flying};
use faxsprite_engine::blocks::{place_at, property_at};
use faxsprite_engine::data::Category;
use faxsprite_engine::data::tables::SPELL_COSTS;
use faxsprite_engine::data::world::property;
use faxsprite_engine::gear::{self, FULL_BAR, Thing};
use faxsprite_engine::ram::layout::*;
use faxsprite_engine::{Buttons, Gait, Ram, Slot};

/// With less health than this, a potion is worth a try.
const THIRSTY: u8 = 32;
/// What he keeps on the road of a whole game, for a fight that takes a spell.
const MAGIC_RESERVE: u8 = 30;
/// A swing can hit a monster that is nearer than this as it begins.
const STRIKING: u8 = 96;
/// How many frames most acts last.
const STRIDE: u8 = 4;
const USE: Buttons = Buttons(Buttons::DOWN.0 | Buttons::B.0);
const SIDES: [Buttons; 2] = [Buttons::RIGHT, Buttons::LEFT];

/// What the player does with one turn of the main loop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    Hold(Buttons),
    /// Opens the menu, and selects this.
    Choose(Thing),
}

/// A few turns: perhaps a choice, then one set of buttons, and then two others in turn.
#[derive(Clone, Copy)]
pub struct Act {
    pub choice: Option<Thing>,
    first: Buttons,
    then: [Buttons; 2],
    pub turns: u8,
}

impl Input {
    pub fn held(self) -> Buttons {
        match self {
            Input::Hold(held) => held,
            Input::Choose(_) => Buttons::SELECT,
        }
    }
}

impl From<Buttons> for Input {
    fn from(held: Buttons) -> Input {
        Input::Hold(held)
    }
}

impl Act {
    pub fn hold(held: Buttons, turns: u8) -> Act {
        Act { choice: None, first: held, then: [held; 2], turns }
    }

    pub fn tap(tapped: Buttons, held: Buttons, turns: u8) -> Act {
        Act { first: tapped | held, ..Act::hold(held, turns) }
    }

    pub fn inputs(self) -> impl Iterator<Item = Input> {
        let held = [self.first].into_iter().chain(self.then.into_iter().cycle()).map(Input::Hold);
        self.choice.map(Input::Choose).into_iter().chain(held).take(self.turns.into())
    }
}

/// The points of health that he can lose, with those of the elixir.
pub fn health(ram: &Ram) -> u32 {
    u32::from(ram[HERO_HEALTH]) + if ram.is(HAS_ELIXIR) { FULL_BAR.into() } else { 0 }
}

impl Guide<'_> {
    /// For the scout.
    pub fn acts(&self, ram: &Ram, scratch: &mut Scratch, acts: &mut Vec<Act>) {
        acts.clear();
        if let Some(choice) = self.upgrade(ram) {
            return acts.push(Act { choice: Some(choice), ..Act::hold(Buttons::NONE, 1) });
        }
        let nearest = self.nearest_foe(ram);
        acts.extend(SIDES.into_iter().chain([Buttons::NONE]).map(|it| Act::hold(it, STRIDE)));
        if ram[WEAPON] != NONE
            && !ram.is(HERO_SWINGING)
            && nearest.is_some_and(|gap| gap < STRIKING)
        {
            acts.push(Act::tap(Buttons::B, Buttons::NONE, STRIDE));
        }
        if self.can_cast(ram) && nearest.is_some() {
            acts.push(Act::tap(Buttons::UP | Buttons::B, Buttons::NONE, STRIDE));
        }
        if is_flying(ram) {
            let rises = SIDES.map(|side| side | Buttons::UP).into_iter().chain([Buttons::UP]);
            let all = rises.chain(SIDES).chain([Buttons::DOWN]);
            acts.extend(all.map(|held| Act::hold(held | Buttons::A, STRIDE)));
            acts.push(Act::hold(Buttons::UP | Buttons::A, 1));
        }
        if is_airborne(ram) || ram.is(HERO_AT_LADDER) {
            acts.push(Act::hold(Buttons::UP, STRIDE));
        }
        if is_airborne(ram) {
            return;
        }
        acts.extend(SIDES.map(|side| Act::hold(side, 1)));
        acts.extend(
            SIDES.into_iter().chain([Buttons::NONE]).map(|it| Act::tap(Buttons::A, it, STRIDE)),
        );
        if nearest.is_some() {
            acts.push(Act::hold(Buttons::NONE, 4 * STRIDE));
        }
        if ram.is(HERO_AT_LADDER) {
            acts.extend([STRIDE, 1].map(|turns| Act::hold(Buttons::DOWN, turns)));
        }
        if ram.is(HERO_AT_LADDER) || self.can_knock(ram) {
            acts.push(Act::hold(Buttons::UP, 1));
        }
        for (thing, first, then) in self.uses(ram, scratch) {
            let choice = Some(thing).filter(|it| !it.is_selected(ram));
            acts.push(Act {
                choice,
                first,
                then: [then; 2],
                turns: 2 + u8::from(choice.is_some()),
            });
        }
    }

    /// He keeps his speed as he turns, so he can gather it on the narrowest ledge.
    pub fn run_up_on_the_spot(&self, ram: &Ram) -> Option<Act> {
        let gait = Gait::of(&self.data.tables, ram[TITLE]);
        let speed = if ram.is(HERO_WALKING) { ram.word(HERO_SPEED) } else { gait.starting_speed };
        let turns =
            gait.top_speed.saturating_sub(speed).div_ceil(gait.acceleration.max(1)).min(200) as u8;
        let [on, back] =
            if ram.is(HERO_FACES_RIGHT) { SIDES } else { [Buttons::LEFT, Buttons::RIGHT] };
        let act =
            Act { choice: None, first: back, then: [on, back], turns: turns.next_multiple_of(2) };
        Some(act).filter(|_| turns > STRIDE && !is_airborne(ram) && !ram.is(HERO_SWINGING))
    }

    /// A coin that he cannot get at vanishes in time.
    pub fn wait_for_drops(&self, ram: &Ram) -> Option<Act> {
        let is_calm = !Slot::all().any(|slot| self.is_prey(ram[ID.of(slot)]));
        let is_due = matches!(self.goal, super::Goal::Clear(_)) && self.is_in_sight(ram) && is_calm;
        is_due.then(|| Act::hold(Buttons::NONE, u8::MAX))
    }

    /// For a beam, the plainest first. Held, A steers the monsters' random numbers even where it
    /// starts no jump.
    pub fn inputs(&self, ram: &Ram, scratch: &mut Scratch) -> Vec<Input> {
        if let Some(choice) = self.upgrade(ram) {
            return vec![Input::Choose(choice)];
        }
        let uses = Vec::from_iter(self.uses(ram, scratch).into_iter().map(|it| it.0));
        let selected = Thing::item(ram[SELECTED_ITEM]);
        // The boots would look like progress anywhere.
        let can_use = self.means.has(ram, selected)
            && (selected != Thing::WING_BOOTS || uses.contains(&Thing::WING_BOOTS));
        let when = |is_useful: bool, buttons| is_useful.then_some(buttons);
        let can_climb = ram.is(HERO_AT_LADDER) || ram.is(HERO_FLYING);
        let nearest = self.nearest_foe(ram);
        let can_strike = ram[WEAPON] != NONE && !ram.is(HERO_SWINGING);
        let acts = [
            Some(Buttons::NONE),
            when(can_climb || self.can_knock(ram), Buttons::UP),
            when(can_climb, Buttons::DOWN),
            when(can_strike && nearest.is_some_and(|gap| gap < STRIKING), Buttons::B),
            when(self.can_cast(ram) && nearest.is_some(), Buttons::UP | Buttons::B),
            when(can_use && !is_airborne(ram), USE),
        ];
        // Only at the foot of a screen does he reach for a ledge as he falls.
        let can_steer = !is_airborne(ram) || is_flying(ram) || ram[HERO_Y] >= LOWEST_ROW;
        let on = if ram.is(HERO_FACES_RIGHT) { Buttons::RIGHT } else { Buttons::LEFT };
        let walks = match can_steer {
            true => &[Buttons::NONE, Buttons::RIGHT, Buttons::LEFT][..],
            false => &[if ram.is(HERO_WALKING) { on } else { Buttons::NONE }],
        };
        let jumps =
            &[Buttons::NONE, Buttons::A][..if can_steer || nearest.is_some() { 2 } else { 1 }];
        let moves = || jumps.iter().flat_map(|&jump| walks.iter().map(move |&walk| walk | jump));
        let held =
            acts.into_iter().flatten().flat_map(|act| moves().map(move |it| Input::Hold(it | act)));
        let choices = uses.into_iter().filter(|it| !it.is_selected(ram)).map(Input::Choose);
        held.chain(choices).collect()
    }

    /// In pixels, across or down.
    pub fn nearest_foe(&self, ram: &Ram) -> Option<u8> {
        let foes = Slot::all().filter(|&slot| is_hostile(self.data, ram[ID.of(slot)]));
        let gap =
            |slot| ram[X.of(slot)].abs_diff(ram[HERO_X]).max(ram[Y.of(slot)].abs_diff(ram[HERO_Y]));
        foes.map(gap).min()
    }

    fn upgrade(&self, ram: &Ram) -> Option<Thing> {
        (self.means.menus && self.means.equips).then(|| gear::upgrade(ram))?
    }

    /// What he can use to some purpose here, and the buttons of the two turns that use it.
    fn uses(&self, ram: &Ram, scratch: &mut Scratch) -> Vec<(Thing, Buttons, Buttons)> {
        if ram[SELECTED_ITEM] == NONE && ram[ITEM_COUNT] == 0 || is_airborne(ram) {
            return Vec::new();
        }
        let deeds = self.map.terrain.deeds(self.map.terrain.pose(ram));
        let mut uses = Vec::from_iter(deeds.filter_map(|deed| match deed {
            Move::Unlock(key) => Some((key, Buttons::NONE, Buttons::UP)),
            Move::Dig(side) => Some((deed.thing()?, side, USE)),
            _ => None,
        }));
        if self.means.has(ram, Thing::WING_BOOTS) {
            self.estimate(ram, scratch);
            uses.extend(scratch.takes_off.then_some((Thing::WING_BOOTS, Buttons::NONE, USE)));
        }
        uses.extend((ram[HERO_HEALTH] < THIRSTY).then_some((
            Thing::RED_POTION,
            Buttons::NONE,
            USE,
        )));
        uses.retain(|&(it, ..)| {
            self.means.has(ram, it) && (it.is_selected(ram) || it.can_be_chosen(ram))
        });
        uses
    }

    fn can_cast(&self, ram: &Ram) -> bool {
        let cost = |spell| self.data.tables.get(SPELL_COSTS, spell);
        let is_on_the_road = matches!(self.goal, super::Goal::Arrive { .. });
        let spare =
            ram[MAGIC_POINTS].saturating_sub(if is_on_the_road { MAGIC_RESERVE } else { 0 });
        ram[SELECTED_SPELL] != NONE && ram[SPELL] == NONE && spare >= cost(ram[SELECTED_SPELL])
    }

    /// Whether a press of Up can open a door or a talk that he wants, after the next frame's move.
    fn can_knock(&self, ram: &Ram) -> bool {
        let is_door = |across: u8, down: i8| {
            let place =
                place_at(ram[HERO_X].wrapping_add(across), ram[HERO_Y].wrapping_add_signed(down));
            property_at(ram, place) == property::DOOR
        };
        let is_person = |id| self.data.category(id) == Some(Category::Person);
        let talks = self.goal == super::Goal::Until
            || self.goal.target().is_some_and(|it| is_person(it.id));
        talks && self.is_in_sight(ram)
            || self.opens_doors
                && [4, 11].into_iter().any(|across| is_door(across, -8) || is_door(across, 8))
    }
}
