//! Works the hero's menu, and the menus of a dialogue, on the console.

use super::take::LONGEST_WAIT;
use super::{Rules, Take};
use faxsprite_engine::gear::Thing;
use faxsprite_engine::ram::{Array, Byte};
use faxsprite_engine::story::Belongings;
use faxsprite_engine::{Buttons, Event, Ram};

/// The line that a menu's arrow is at, how many it has, and what a shop's lines stand for.
const CURSOR: Byte = Byte(0x021E);
const LINES: Byte = Byte(0x021F);
const WARES: Array = Array(0x0220);
/// The column of the window that was opened last, and that of the hero's lists.
const WINDOW_COLUMN: Byte = Byte(0x0208);
const LIST_COLUMN: u8 = 4;
const CURSOR_MOVES: Event = Event::Sound { id: 0x0B };
/// In frames: far longer than a menu takes to answer.
const PATIENCE: usize = 240;
/// A shop asks whether he buys or sells, and then what.
const MOST_MENUS: u32 = 2;

/// What the hero wants of a dialogue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wish {
    /// To say yes to everything, and take nothing from a list.
    Listen,
    /// To get out soonest.
    Leave,
    /// As a gift, or by buying it.
    Get(Thing),
    Sell(Thing),
}

impl Take {
    /// Plays the dialogue that has opened to its end.
    pub fn talk(&mut self, wish: Wish) -> bool {
        self.attempt(|rules, take| rules.talk(take, wish).map(|done| *take = done).is_some())
    }
}

impl Rules<'_> {
    /// Selects a thing in the menu that the last frame has asked for.
    pub(super) fn work_menu(&self, take: &mut Take, thing: Thing) -> bool {
        let ram = take.session.ram();
        let Some(line) = thing.line(ram).filter(|_| thing.can_be_chosen(ram)) else { return false };
        if take.session.console().is_none() {
            thing.choose(take.session.ram_mut());
            return true;
        }
        let (list, is_open) = (thing.list(), |ram: &Ram| ram[WINDOW_COLUMN] != LIST_COLUMN);
        // Up from the first line goes round to the last.
        let towards_list = if list > 3 { Buttons::UP } else { Buttons::DOWN };
        self.wait_for_menu(take)
            && self.tap_until(take, towards_list, |ram| ram[CURSOR] == list && is_open(ram))
            && self.tap_until(take, Buttons::A, |ram| !is_open(ram))
            && self.tap_until(take, Buttons::NONE, |ram| ram[CURSOR] == 0)
            && self.tap_until(take, Buttons::DOWN, |ram| ram[CURSOR] == line)
            && self.tap_until(take, Buttons::A, |ram| thing.is_selected(ram))
            && (0..PATIENCE)
                .any(|_| take.session.is_between_frames() || !self.frame(take, Buttons::NONE, true))
            && take.session.is_between_frames()
    }

    /// The turn that opens it may lag.
    fn wait_for_menu(&self, take: &mut Take) -> bool {
        let is_busy = |take: &Take| take.session.shows_play() && !take.session.is_between_frames();
        (0..PATIENCE).any(|_| !is_busy(take) || !self.frame(take, Buttons::SELECT, true))
            && !take.session.is_between_frames()
    }

    fn tap_until(&self, take: &mut Take, button: Buttons, is_done: impl Fn(&Ram) -> bool) -> bool {
        for _ in 0..PATIENCE {
            if is_done(take.session.ram()) {
                return true;
            } else if take.session.is_between_frames() || !self.tap(take, button) {
                break;
            }
        }
        false
    }

    /// Presses a button, or lets go of it.
    fn tap(&self, take: &mut Take, button: Buttons) -> bool {
        let held = if take.session.held().any(button) { Buttons::NONE } else { button };
        self.frame(take, held, true)
    }

    pub(super) fn talk(&self, take: &Take, wish: Wish) -> Option<Take> {
        if wish == Wish::Leave && !take.session.is_between_frames() {
            return self.tap_through(take, &[Buttons::B, Buttons::A]);
        }
        let before = take.session.ram();
        let is_granted = |after: &Ram| match wish {
            Wish::Listen | Wish::Leave => true,
            Wish::Get(thing) => thing.count(after) > thing.count(before),
            Wish::Sell(thing) => thing.count(after) < thing.count(before),
        };
        self.answer(take.clone(), (wish, &is_granted), MOST_MENUS)
    }

    /// Taps A up to each menu, and tries the lines of that which may grant the wish.
    fn answer(
        &self,
        mut take: Take,
        wish: (Wish, &dyn Fn(&Ram) -> bool),
        menus: u32,
    ) -> Option<Take> {
        let thing = match wish.0 {
            Wish::Get(thing) | Wish::Sell(thing) => Some(thing),
            Wish::Listen | Wish::Leave => None,
        };
        let belongings = |take: &Take| Belongings::of(take.session.ram());
        let mut last_change = take.clone();
        for _ in (0..LONGEST_WAIT).take_while(|_| !self.clock.is_up()) {
            if belongings(&take) != belongings(&last_change) {
                last_change.clone_from(&take);
            }
            if take.session.is_between_frames() {
                // B cuts most messages short, and the dialogue with them.
                let cut = self.tap_through(&last_change, &[Buttons::A | Buttons::B]);
                let cut =
                    cut.filter(|it| it.len() < take.len() && belongings(it) == belongings(&take));
                return wish.1(take.session.ram()).then(|| cut.unwrap_or(take));
            } else if take.session.held().any(Buttons::A) || !is_at_menu(&take) {
                self.tap(&mut take, Buttons::A).then_some(())?;
                continue;
            }
            let ram = take.session.ram();
            let Some(thing) = thing.filter(|_| menus > 0) else {
                let left = self.tap_through(&take, &[Buttons::B])?;
                return wish.1(left.session.ram()).then_some(left);
            };
            // Nothing tells "buy or sell" from a list of two, so both lines of either are tried.
            let is_worth_a_try = |&line: &u8| {
                ram[WARES.at(line)] == thing.0 || ram[LINES] == 2 && menus == MOST_MENUS
            };
            return (0..ram[LINES]).filter(is_worth_a_try).find_map(|line| {
                let mut take = take.clone();
                let is_picked = self.tap_until(&mut take, Buttons::DOWN, |ram| ram[CURSOR] == line)
                    && (0..PATIENCE).any(|_| {
                        // A menu can miss a press on the frame on which it opens.
                        [Buttons::A, Buttons::NONE]
                            .iter()
                            .all(|&it| self.frame(&mut take, it, true))
                            && !is_at_menu(&take)
                    });
                is_picked.then(|| self.answer(take, wish, menus - 1))?
            });
        }
        None
    }
}

/// Whether Down would move an arrow.
fn is_at_menu(take: &Take) -> bool {
    let mut trial = take.session.clone();
    trial.step(Buttons::DOWN).is_ok() && trial.events().contains(&CURSOR_MOVES)
}
