//! States as a search keeps them: small, and equal when their futures are.
//!
//! A proof rests on every byte that [`Relevance`] leaves out being written before it is read, or
//! read only for the picture and the sound. The tests below hold that against the engine.

use faxsprite_engine::data::Category;
use faxsprite_engine::data::tables::{GEAR_WALK_POSES, WEAPON_Y_POINTERS};
use faxsprite_engine::data::world::BUILDINGS;
use faxsprite_engine::gear::BEST;
use faxsprite_engine::ram::layout::*;
use faxsprite_engine::ram::{Byte, RAM_SIZE};
use faxsprite_engine::{Buttons, Event, GameData, Ram, Sink, Slot, Step};
use faxsprite_play::{CartridgeRam, Session};

/// The hardware sprite list fills the rest of RAM, and nothing reads it.
const READ_BYTES: usize = OAM.0 as usize;
/// Only a hero as low as this can reach for a ledge.
pub const LOWEST_ROW: u8 = 0xC0;
/// How many bytes are compared at once.
const LINE: usize = 32;
const ADD_VALUE: u8 = 0x06;

/// Which bits of RAM can bear on what happens next.
pub struct Relevance {
    /// Each byte that is not wholly kept, and the bits of it that are.
    masks: Vec<(Byte, u8)>,
    start: Ram,
    first_cartridge: CartridgeRam,
    /// By area and screen: whether a press of Up can do anything that matters.
    heeds_up: Vec<[bool; 256]>,
    /// The kinds of sprite with whom a talk matters.
    people: Vec<u8>,
}

/// The words in which a RAM differs from another, after a bitmap that says which they are, and the
/// cartridge's RAM.
pub struct Packed(Box<[u64]>, CartridgeRam);

const BITMAP_WORDS: usize = RAM_SIZE / 8 / 64;

/// Notices a script that writes outside the sprites' columns. It could arm the hero or set his
/// flags, and so give meaning to a byte that [`Relevance`] has left out.
pub struct StrayWrites<'a> {
    pub data: &'a GameData,
    pub seen: bool,
}

impl Relevance {
    /// For the hero of this session, whose gear no frame changes. With `heeds_talk`, it matters
    /// whether he talks to people.
    pub fn new(session: &Session, heeds_talk: bool) -> Relevance {
        let (game, start) = (session.game(), session.ram());
        let mut mask = Ram([0xFF; RAM_SIZE]);
        let transient = FIELDS.iter().filter(|field| field.is_transient).flat_map(Field::bytes);
        transient.chain(game.leftovers()).for_each(|byte| mask[byte] = 0);
        if !game.edited_routines().is_empty() {
            // A hack may read it in a later frame.
            mask[LAST_Y_FRACTION] = 0xFF;
        }
        if start[PORTRAIT] == NONE {
            // Drawing the hero places these before anything meets them.
            [mask[WEAPON_X], mask[SHIELD_X], mask[SHIELD_Y]] = [0; 3];
        }
        mask[HERO_FLAGS] = !HERO_JUMPED.1;
        // His step of the walking cycle moves his gear.
        mask[WALK_CLOCK] = if stride_moves_gear(game.data(), start) { 31 } else { 0 };
        if start[SELECTED_SPELL] == NONE {
            mask[SOUND_PLAYING] = 0;
        }
        let heeds_up = (0..=u8::MAX).zip(&game.data().areas).map(|(number, area)| {
            let mut screens = [heeds_talk || number == BUILDINGS; 256];
            area.doors.iter().for_each(|door| screens[usize::from(door.screen)] = true);
            screens
        });
        let heeds_up = heeds_up.collect();
        let is_person = |&id: &u8| heeds_talk && game.data().category(id) == Some(Category::Person);
        let masks = (0..READ_BYTES as u16).map(Byte).zip(mask.0).filter(|&(_, bits)| bits != 0xFF);
        Relevance {
            masks: masks.collect(),
            start: start.clone(),
            first_cartridge: session.cartridge_ram().clone(),
            heeds_up,
            people: (0..NONE).filter(is_person).collect(),
        }
    }

    /// Whether two states with one key can differ in this byte.
    pub fn leaves_out(&self, byte: Byte) -> bool {
        let speed = [HERO_SPEED.0, HERO_SPEED.0 + 1].map(Byte);
        usize::from(byte.0) >= READ_BYTES
            || self.masks.iter().any(|&(masked, _)| masked == byte)
            || [HELD, SWING_TIMER, SWING_PHASE, JUMP_STEP, speed[0], speed[1]].contains(&byte)
    }

    /// A hash of all that matters in a state.
    pub fn key(&self, session: &Session) -> u128 {
        let cartridge = session.cartridge_ram();
        let is_as_it_was = *cartridge == self.first_cartridge;
        let changes = if is_as_it_was { 0 } else { xxhash_rust::xxh3::xxh3_128(cartridge.bytes()) };
        self.key_of_ram(session.ram()) ^ changes
    }

    fn key_of_ram(&self, ram: &Ram) -> u128 {
        // Most of RAM is as it was at the start, and comparing is cheaper than hashing.
        let (relevant, mut changes, mut length) =
            (self.relevant(ram), [0; READ_BYTES / LINE * (1 + LINE)], 0);
        let (lines, at_start) =
            (relevant.0.as_chunks::<LINE>().0, self.start.0.as_chunks::<LINE>().0);
        for number in 0..READ_BYTES / LINE {
            if lines[number] != at_start[number] {
                changes[length] = number as u8;
                changes[length + 1..][..LINE].copy_from_slice(&lines[number]);
                length += 1 + LINE;
            }
        }
        xxhash_rust::xxh3::xxh3_128(&changes[..length])
    }

    fn relevant(&self, ram: &Ram) -> Ram {
        let mut relevant = ram.clone();
        for &(byte, bits) in &self.masks {
            relevant[byte] &= bits;
        }
        // A button that is held cannot be newly pressed. Only these presses can do anything.
        let mut presses = Buttons::A | Buttons::B;
        let screens = self.heeds_up.get(usize::from(ram[AREA]));
        if screens.is_none_or(|screens| screens[usize::from(ram[SCREEN])]) {
            presses |= Buttons::UP;
        }
        if ram[HERO_Y] >= LOWEST_ROW {
            presses |= Buttons::LEFT | Buttons::RIGHT;
        }
        // He talks only if Up is the one button that is newly pressed.
        if !self.people.is_empty() && Slot::all().any(|it| self.people.contains(&ram[ID.of(it)])) {
            presses = Buttons(u8::MAX);
        }
        relevant[HELD] &= presses.0;
        if !ram.is(HERO_SWINGING) {
            [relevant[SWING_TIMER], relevant[SWING_PHASE]] = [0; 2];
        }
        if !ram.is(HERO_JUMPING) {
            relevant[JUMP_STEP] = 0;
        }
        if !ram.is(HERO_WALKING) {
            relevant.set_word(HERO_SPEED, 0);
        }
        relevant
    }
}

/// A weapon that swings out of the screen hits at the height that it last had.
fn stride_moves_gear(data: &GameData, start: &Ram) -> bool {
    let bobs = |weapon| {
        let heights = data.tables.word(WEAPON_Y_POINTERS, weapon);
        let pose = |step| data.tables.get(GEAR_WALK_POSES, step);
        let height = |step| data.tables.at(heights.wrapping_add(pose(step).into()));
        weapon != NONE && (1..4).any(|step| height(step) != height(0))
    };
    // He takes up the selected one as he leaves a building.
    start[SHIELD] < BEST || bobs(start[WEAPON]) || bobs(start[SELECTED_WEAPON])
}

impl Packed {
    pub fn new(session: &Session, base: &Ram) -> Packed {
        let ram = session.ram();
        let (mut words, mut length) = ([0; BITMAP_WORDS + RAM_SIZE / 8], BITMAP_WORDS);
        let pairs = ram.0.as_chunks::<8>().0.iter().zip(base.0.as_chunks::<8>().0);
        for (index, (word, _)) in pairs.enumerate().filter(|(_, (word, base))| word != base) {
            words[index / 64] |= 1 << (index % 64);
            words[length] = u64::from_ne_bytes(*word);
            length += 1;
        }
        Packed(words[..length].into(), session.cartridge_ram().clone())
    }

    /// Turns the base into the state that was packed.
    pub fn unpack_over(&self, base: &mut Session) {
        base.cartridge_ram_mut().clone_from(&self.1);
        let (bitmap, words) = self.0.split_at(BITMAP_WORDS);
        let (mut words, places) = (words.iter(), base.ram_mut().0.as_chunks_mut::<8>().0);
        for (places, mut bits) in places.chunks_mut(64).zip(bitmap.iter().copied()) {
            for word in words.by_ref().take(bits.count_ones() as usize) {
                places[bits.trailing_zeros() as usize] = word.to_ne_bytes();
                bits &= bits - 1;
            }
        }
    }
}

impl Sink for StrayWrites<'_> {
    fn event(&mut self, _event: Event) {}

    fn step(&mut self, step: Step, _ram: &mut Ram) {
        if let Step::Opcode { address, .. } = step
            && self.data.tables.at(address) == ADD_VALUE
        {
            let target = self.data.tables.word_at(address.wrapping_add(1));
            self.seen |= !FIELDS.iter().any(|field| field.per_slot && field.address == target);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use faxsprite_play::{Game, HeroSetup};

    /// Plays at random twice: once as it is, and once with all that is left out wiped or scrambled
    /// after every frame.
    #[test]
    fn what_is_left_out_changes_no_future() {
        let (game, mut dice) = (Game::starter(), fastrand::Rng::with_seed(1));
        let screens: Vec<_> = game.screens().collect();
        for screen in screens.into_iter().cycle().take(42) {
            let mut plain = Session::new(&game, screen).unwrap();
            let [weapon, shield, spell] =
                [4, 4, 5].map(|kinds| dice.bool().then(|| dice.u8(..kinds)));
            plain.set_hero(&HeroSetup { weapon, shield, spell, ..HeroSetup::default() });
            let relevance = Relevance::new(&plain, false);
            let (mut wiped, mut held) = (plain.clone(), Buttons::NONE);
            for _ in 0..400 {
                if dice.u8(..6) == 0 {
                    held = Buttons(dice.u8(..) & 0xCF);
                }
                assert_eq!(plain.step(held), wiped.step(held));
                let heard = |session: &Session| {
                    let events = session.events().iter().copied();
                    events
                        .filter(|event| !matches!(event, Event::Dialogue { .. }))
                        .collect::<Vec<_>>()
                };
                assert_eq!(heard(&plain), heard(&wiped));
                let relevant = relevance.relevant(wiped.ram());
                assert_eq!(
                    relevance.relevant(plain.ram()).0[..READ_BYTES],
                    relevant.0[..READ_BYTES]
                );
                let noise = dice.u8(..);
                *wiped.ram_mut() = relevant;
                for &(byte, bits) in &relevance.masks {
                    wiped.ram_mut()[byte] |= noise & !bits;
                }
            }
        }
    }

    #[test]
    fn a_key_changes_with_each_byte_that_matters_and_with_no_other() {
        let game = Game::starter();
        let session = Session::new(&game, game.default_screen()).unwrap();
        let (start, relevance) = (session.ram().clone(), Relevance::new(&session, false));
        let mut saved = session.clone();
        saved.cartridge_ram_mut().set_at(0x6000, 1);
        assert_ne!(relevance.key(&saved), relevance.key(&session));
        let mut keys = std::collections::BTreeSet::from([relevance.key_of_ram(&start)]);
        for byte in (0..READ_BYTES as u16).map(Byte) {
            let mut ram = start.clone();
            ram[byte] ^= 0x80;
            assert_eq!(
                keys.insert(relevance.key_of_ram(&ram)),
                relevance.relevant(&ram) != relevance.relevant(&start)
            );
        }
    }

    #[test]
    fn a_packed_state_is_small_and_comes_back_whole() {
        let game = Game::starter();
        let mut session = Session::new(&game, game.default_screen()).unwrap();
        session.set_drawing(false);
        let mut base = session.clone();
        (0..100).for_each(|_| session.step(Buttons::RIGHT).unwrap());
        session.cartridge_ram_mut().set_at(0x7FFF, 9);
        let packed = Packed::new(&session, base.ram());
        assert!(size_of_val(&*packed.0) < RAM_SIZE / 4);
        packed.unpack_over(&mut base);
        assert_eq!((base.ram(), base.cartridge_ram()), (session.ram(), session.cartridge_ram()));
    }
}
