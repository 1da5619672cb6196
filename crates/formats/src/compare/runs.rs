//! Compares two runs of one scene on different games.

use super::fields::Rules;
use super::{Comparison, Difference, Mismatch};
use faxsprite_engine::ram::layout::{HERO_X, HERO_Y, ID, MUSIC, NONE, X, Y};
use faxsprite_engine::{Event, Ram, Slot};
use faxsprite_play::Session;
use faxsprite_play::events::{describe_event, event_name};
use faxsprite_play::names::BadValue;

/// Compares two runs frame by frame, ignoring where their scripts lie in the ROM.
pub struct RunComparison {
    rules: Rules,
    before: Option<Ram>,
    difference: Option<Difference>,
    parting: Option<(u32, String)>,
}

impl RunComparison {
    pub fn new(comparison: &Comparison) -> Result<RunComparison, BadValue> {
        let pointers = ["script_low", "script_high"].map(String::from);
        let rules = Rules::new(&[&comparison.ignore[..], &pointers].concat(), |_| false)?;
        Ok(RunComparison { rules, before: None, difference: None, parting: None })
    }

    /// Compares the frame that both have just run, starting with frame 0.
    pub fn observe(&mut self, first: &Session, second: &Session) {
        let frame = first.frame().max(second.frame());
        if self.parting.is_none() {
            self.parting = who_parts(first, second).map(|who| (frame, who));
        }
        if self.difference.is_some() {
            return;
        }
        let mut theirs = second.ram().clone();
        // Only the console has a sound driver, which changes this byte. Music requests are still
        // compared, as events.
        if first.console().is_some() != second.console().is_some() {
            theirs[MUSIC] = first.ram()[MUSIC];
        }
        let mut fields = self.rules.between_rams(first.ram(), &theirs, self.before.as_ref());
        let mut differ = |field: &str, [first, second]: [String; 2]| {
            fields.insert(0, Mismatch { field: field.into(), first, second, before: None });
        };
        if !self.heeded(first).eq(self.heeded(second)) {
            differ("events", [first, second].map(|session| self.event_list(session)));
        }
        let endings = [first, second].map(|session| session.status().map_err(without_address));
        if endings[0] != endings[1] {
            differ("ending", endings.map(|ending| ending.err().unwrap_or("goes on".into())));
        }
        self.difference = (!fields.is_empty()).then_some(Difference { frame, fields });
        self.before = Some(first.ram().clone());
    }

    /// The first frame on which anything differs, even a timer.
    pub fn difference(&self) -> Option<&Difference> {
        self.difference.as_ref()
    }

    /// The first frame on which a sprite's or the hero's position differs, and whose it is.
    pub fn parting(&self) -> Option<(u32, &str)> {
        self.parting.as_ref().map(|(frame, who)| (*frame, who.as_str()))
    }

    fn heeded<'a>(&'a self, session: &'a Session) -> impl Iterator<Item = Event> + 'a {
        let is_heeded = |&event: &Event| {
            !self.rules.ignores("events") && !self.rules.ignores(event_name(event))
        };
        session.events().iter().copied().filter(is_heeded)
    }

    fn event_list(&self, session: &Session) -> String {
        let events: Vec<String> =
            self.heeded(session).map(|event| describe_event(event, session.game())).collect();
        if events.is_empty() { "none".into() } else { events.join("; ") }
    }
}

fn without_address(stop: faxsprite_play::Stop) -> String {
    match stop {
        faxsprite_play::Stop::Fault(fault) => fault.cause.to_string(),
        other => other.to_string(),
    }
}

fn who_parts(first: &Session, second: &Session) -> Option<String> {
    let place = |ram: &Ram, slot: Slot| {
        (ram[ID.of(slot)] != NONE).then(|| [ID, X, Y].map(|column| ram[column.of(slot)]))
    };
    let slot = Slot::all().find(|&slot| place(first.ram(), slot) != place(second.ram(), slot));
    let sprite = slot.and_then(|slot| first.sprite(slot).or(second.sprite(slot)));
    let has_hero_moved =
        [HERO_X, HERO_Y].into_iter().any(|byte| first.ram()[byte] != second.ram()[byte]);
    let sprite = sprite
        .map(|sprite| format!("{} (slot {})", first.game().sprite_name(sprite.id), sprite.slot));
    sprite.or(has_hero_moved.then(|| "the hero".into()))
}
