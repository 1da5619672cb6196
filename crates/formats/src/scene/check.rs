//! Checks a run against a scene's expectations.

use super::Scene;
use super::expect::{Bound, Expectation, FAULT, What, When};
use super::problem::{Code, Role};
use faxsprite_engine::ram::layout::{ID, NONE};
use faxsprite_engine::ram::{Byte, Column, Ram};
use faxsprite_engine::{Event, Slot};
use faxsprite_play::events::{describe_event, event_name, event_sprite};
use faxsprite_play::field::Place;
use faxsprite_play::names::BadValue;
use faxsprite_play::names::count;
use faxsprite_play::{Game, Report, Session, Stop};
use std::ops::RangeInclusive;

/// Follows a run frame by frame, in constant memory.
pub struct Checker<'a> {
    scene: &'a Scene,
    watches: Vec<Watch<'a>>,
}

/// A scene's `never` and `always` expectations, each of which one frame can break for good.
pub struct Constraints<'a>(Vec<Watch<'a>>);

/// A `happens` expectation, as something to wait for.
pub struct Condition<'a>(Watch<'a>);

/// How one expectation fared.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    /// The expectation as a sentence.
    pub claim: String,
    /// What happened instead, if it failed.
    pub failure: Option<String>,
}

struct Watch<'a> {
    expectation: &'a Expectation,
    id: Option<u8>,
    /// How often it happened between `from` and `by`.
    times: u32,
    /// The first such frame, or for `always` the first frame on which it did not hold.
    first: Option<(u32, String)>,
    /// The last frame before `from` on which it happened, or else the first after `by`.
    near_miss: Option<u32>,
    /// Whether a sprite that it is about was ever there.
    met_sprite: bool,
}

impl<'a> Checker<'a> {
    /// Starts on frame 0 of a session that [`Scene::start`] gave.
    pub fn new(scene: &'a Scene, session: &Session) -> Checker<'a> {
        let watch = |expectation| Watch::new(expectation, session.game());
        let mut checker =
            Checker { scene, watches: scene.expectations.iter().map(watch).collect() };
        checker.observe(session);
        checker
    }

    /// Checks the frame that `session` has just run.
    pub fn observe(&mut self, session: &Session) {
        self.watches.iter_mut().for_each(|watch| watch.observe(session));
    }

    /// A verdict for each expectation, once the run is over.
    pub fn verdicts(&self, session: &Session) -> Vec<Verdict> {
        let verdict = |watch: &Watch| Verdict {
            claim: watch.expectation.to_string(),
            failure: watch.failure(session).or_else(|| self.cut_short(watch.expectation, session)),
        };
        self.watches.iter().map(verdict).collect()
    }

    /// Whether the scene says that a fault happens. Any other fault fails it.
    pub fn expects_fault(&self) -> bool {
        self.expects(FAULT)
    }

    fn expects(&self, event: &'static str) -> bool {
        let is_it = |it: &Expectation| it.when == When::Happens && it.what == What::Event(event);
        self.scene.expectations.iter().any(is_it)
    }

    /// Fails a `never` or `always` claim if the hero's death ended the run before its last frame.
    fn cut_short(&self, claim: &Expectation, session: &Session) -> Option<String> {
        let (end, last) = (session.frame(), self.scene.recording.length());
        let is_cut_short = matches!(claim.when, When::Never | When::Always)
            && session.status() == Err(Stop::HeroDied)
            && end < claim.by.unwrap_or(last).min(last)
            && !self.expects(event_name(Event::HeroDied));
        is_cut_short.then(|| format!("the hero dies on frame {end}, which ends the run early"))
    }

    /// Each failed expectation as an error at its line of the scene.
    pub fn failures(&self, session: &Session) -> Report {
        let mut report = Report::default();
        for Verdict { claim, failure } in self.verdicts(session) {
            if let Some(failure) = failure {
                let mistake = BadValue::new(format!("expected: {claim}; but {failure}"));
                self.scene.origin.add_at(
                    &mut report,
                    Code::Unmet,
                    (Role::Expectation, &claim),
                    mistake,
                );
            }
        }
        report
    }
}

impl<'a> Constraints<'a> {
    pub fn of(scene: &'a Scene, game: &Game) -> Constraints<'a> {
        let all = scene.expectations.iter();
        let lasting = all.filter(|it| matches!(it.when, When::Never | When::Always));
        Constraints(lasting.map(|expectation| Watch::new(expectation, game)).collect())
    }

    pub fn iter(&self) -> impl Iterator<Item = &'a Expectation> {
        self.0.iter().map(|watch| watch.expectation)
    }

    /// The first constraint that the last frame breaks.
    #[inline]
    pub fn broken_by(&self, session: &Session) -> Option<&'a Expectation> {
        self.0.iter().find(|watch| watch.is_shown_by(session)).map(|watch| watch.expectation)
    }

    /// The bytes of RAM that they set bounds on.
    pub fn bytes(&self) -> impl Iterator<Item = Byte> {
        let bounds = self.0.iter().flat_map(Watch::bounds);
        bounds.filter_map(|bound| bound.place).flat_map(|place| place.bytes())
    }
}

impl<'a> Condition<'a> {
    /// The scene's first `happens` expectation.
    pub fn of(scene: &'a Scene, game: &Game) -> Option<Condition<'a>> {
        let first = scene.expectations.iter().find(|it| it.when == When::Happens);
        first.map(|expectation| Condition(Watch::new(expectation, game)))
    }

    pub fn expectation(&self) -> &'a Expectation {
        self.0.expectation
    }

    /// Whether it happens in the frame that has just run.
    #[inline]
    pub fn is_met_by(&self, session: &Session) -> bool {
        self.0.is_shown_by(session)
    }

    /// The values that it allows, for each field that it names.
    pub fn bounds(&self) -> impl Iterator<Item = (Place, RangeInclusive<u32>)> {
        self.0.bounds().iter().filter_map(|bound| Some((bound.place?, bound.range.clone())))
    }
}

impl<'a> Watch<'a> {
    fn bounds(&self) -> &'a [Bound] {
        match &self.expectation.what {
            What::State(bounds) => bounds,
            What::Event(_) => &[],
        }
    }

    fn new(expectation: &'a Expectation, game: &Game) -> Watch<'a> {
        let id = expectation.sprite.as_ref().map(|name| game.find_sprite(name).unwrap_or(NONE));
        Watch { expectation, id, times: 0, first: None, near_miss: None, met_sprite: false }
    }

    fn is_due(&self, frame: u32) -> bool {
        let Expectation { from, by, .. } = self.expectation;
        (from.unwrap_or(0)..=by.unwrap_or(u32::MAX)).contains(&frame)
    }

    /// The first case in which the bounds hold, or for `always` in which they do not.
    fn telling_case(&self, bounds: &[Bound], ram: &Ram) -> Option<Option<Slot>> {
        let is_always = self.expectation.when == When::Always;
        self.cases(bounds, ram).find(|&slot| self.holds(bounds, ram, slot) != is_always)
    }

    /// Whether the last frame had its event, or a [telling case](Self::telling_case).
    fn is_shown_by(&self, session: &Session) -> bool {
        self.is_due(session.frame())
            && match &self.expectation.what {
                What::Event(name) => self.events(name, session, false).0 > 0,
                What::State(bounds) => self.telling_case(bounds, session.ram()).is_some(),
            }
    }

    fn is_about(&self, slot: Slot, id: u8) -> bool {
        id != NONE
            && self.id.is_none_or(|own| own == id)
            && self.expectation.slot.is_none_or(|own| own == slot)
    }

    fn sprites<'r>(&'r self, ram: &'r Ram) -> impl Iterator<Item = Slot> + 'r {
        Slot::all().filter(|&slot| self.is_about(slot, ram[ID.of(slot)]))
    }

    fn observe(&mut self, session: &Session) {
        let (frame, ram) = (session.frame(), session.ram());
        let Expectation { what, from, .. } = self.expectation;
        let is_due = self.is_due(frame);
        self.met_sprite |=
            (is_due || matches!(what, What::Event(_))) && self.sprites(ram).next().is_some();
        let wants_words = is_due && self.first.is_none();
        let (times, words) = match what {
            What::Event(name) => self.events(name, session, wants_words),
            What::State(bounds) => {
                let found = self.telling_case(bounds, ram);
                (
                    found.is_some().into(),
                    found.filter(|_| wants_words).map(|slot| self.values(bounds, session, slot)),
                )
            }
        };
        self.met_sprite |= times > 0;
        if is_due {
            self.times = self.times.saturating_add(times);
            self.first = self.first.take().or(words.map(|words| (frame, words)));
        } else if times > 0 && (self.near_miss.is_none() || Some(frame) < *from) {
            self.near_miss = Some(frame);
        }
    }

    /// How often an event came in this frame, and the first in words.
    fn events(&self, name: &str, session: &Session, wants_words: bool) -> (u32, Option<String>) {
        let is_for_any = self.id.is_none() && self.expectation.slot.is_none();
        let matters = |sprite: Option<(Slot, u8)>| {
            is_for_any || sprite.is_some_and(|(slot, id)| self.is_about(slot, id))
        };
        if let (FAULT, Err(Stop::Fault(fault))) = (name, session.status()) {
            let is_ours = matters(fault.slot.map(|slot| (slot, session.ram()[ID.of(slot)])));
            return (is_ours.into(), is_ours.then(|| fault.to_string()));
        }
        let events = session.events().iter().copied();
        let mut events =
            events.filter(|&event| event_name(event) == name && matters(event_sprite(event)));
        let times = events.clone().count() as u32;
        (
            times,
            events
                .next()
                .filter(|_| wants_words)
                .map(|event| describe_event(event, session.game())),
        )
    }

    /// Each sprite that the bounds are tried on, or one case with no sprite if they need none.
    fn cases<'r>(
        &'r self,
        bounds: &[Bound],
        ram: &'r Ram,
    ) -> impl Iterator<Item = Option<Slot>> + 'r {
        let per_sprite = bounds.iter().any(Bound::is_per_sprite);
        self.sprites(ram).filter(move |_| per_sprite).map(Some).chain((!per_sprite).then_some(None))
    }

    fn value(&self, bound: &Bound, ram: &Ram, slot: Option<Slot>) -> u32 {
        match (bound.place, slot) {
            (None, _) => self.sprites(ram).count() as u32,
            (Some(place), Some(slot)) if bound.is_per_sprite() => {
                ram[Column(place.first.0).of(slot)].into()
            }
            (Some(place), _) => place.number(ram),
        }
    }

    fn holds(&self, bounds: &[Bound], ram: &Ram, slot: Option<Slot>) -> bool {
        bounds.iter().all(|bound| bound.range.contains(&self.value(bound, ram, slot)))
    }

    fn values(&self, bounds: &[Bound], session: &Session, slot: Option<Slot>) -> String {
        let values = bounds
            .iter()
            .map(|bound| format!("{} is {}", bound.name, self.value(bound, session.ram(), slot)));
        let values = values.collect::<Vec<_>>().join(" and ");
        match slot.and_then(|slot| session.sprite(slot)) {
            Some(sprite) => format!(
                "{values} for {} (slot {})",
                session.game().sprite_name(sprite.id),
                sprite.slot
            ),
            None => values,
        }
    }

    fn failure(&self, session: &Session) -> Option<String> {
        let Expectation { when, what, from, times, .. } = self.expectation;
        let end = session.frame();
        if *from > Some(end) {
            return Some(format!("the run ends on frame {end}"));
        }
        let first = self.first.as_ref().map(|(frame, words)| format!("on frame {frame}, {words}"));
        match (when, what) {
            (When::Finally, What::State(bounds)) => {
                let mut cases = self.cases(bounds, session.ram()).peekable();
                if cases.peek().is_none() {
                    return Some(format!("there is no such sprite on the last frame, {end}"));
                }
                let slot = cases.find(|&slot| !self.holds(bounds, session.ram(), slot))?;
                Some(format!("on the last frame, {end}, {}", self.values(bounds, session, slot)))
            }
            (When::Happens, _)
                if times.as_ref().map_or(self.times > 0, |times| times.contains(&self.times)) =>
            {
                None
            }
            (When::Happens, _) => Some(match (first, self.near_miss) {
                (Some(first), _) => {
                    format!("it happens {}: first {first}", count(self.times, "time"))
                }
                (None, Some(frame)) => format!("it happens on frame {frame}"),
                (None, None) => {
                    format!("it does not happen in the run's {}", count(end, "frame"))
                }
            }),
            // A claim about a sprite that is not there would hold, and test nothing.
            (When::Always, What::State(bounds))
                if bounds.iter().any(Bound::is_per_sprite) && !self.met_sprite =>
            {
                Some("there is never such a sprite".into())
            }
            _ => first,
        }
    }
}
