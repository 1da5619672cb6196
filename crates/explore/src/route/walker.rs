//! Plays one step of a plan, as legs of a search.

use super::fights::{self, Hunt};
use super::paths::{Means, Path, Target as Place};
use super::schedule::{Scheduler, Step, Task};
use super::survey::{Needs, Offer, is_foe};
use super::world::{PlaceId, Toll, WayId, World};
use crate::search::{Error, Failure, Goal, Leg, Obstacle, Setback, Take, Target, Wish};
use faxsprite_engine::data::Category;
use faxsprite_engine::gear::Thing;
use faxsprite_engine::ram::layout::*;
use faxsprite_engine::story::{Action, Answer, Belongings, Story};
use faxsprite_engine::{Buttons, Event, travel};
use faxsprite_play::{Activity, ScreenId, Session, SpriteView};
use std::collections::BTreeSet;

pub const LOW_HEALTH: u8 = 36;
const MUCH_DAMAGE: u32 = 16;
/// The frames that 16 gold are worth on a hunt.
const GREED: u32 = 32;
/// After so many rounds a hunt is judged by what it has earned.
const TRIAL_ROUNDS: u32 = 2;
/// In frames: longer than the last boss takes to die, and the closing scene to open.
const LAST_WAIT: u32 = 1800;
/// What a leg's map and a frame on the console count for, in simulated frames.
const MAP_WORK: u64 = 100_000;
const CONSOLE_WORK: u64 = 40;
/// Far more than a rare item takes.
const MOST_VISITS: u32 = 10;

/// How the legs are searched.
#[derive(Clone, Copy)]
pub struct Manner {
    pub caution: u32,
    pub effort: u32,
    pub width: usize,
    /// Of a leg. It sees what waits behind an edge, but costs more for each.
    pub screens: usize,
    /// Whether the plan has gold to earn, so that guards are worth their coins.
    pub wants_gold: bool,
    /// Whether the plan can do without the elixir.
    pub has_spare_elixir: bool,
}

pub struct Walker<'a, 'w> {
    pub scheduler: &'a mut Scheduler<'w>,
    pub take: &'a mut Take,
    pub manner: Manner,
    /// What may still be simulated.
    pub work_left: &'a mut i64,
    pub damage: u32,
    /// Is shown the run, and the work that is left, after each leg.
    pub report: &'a mut dyn FnMut(&Take, i64),
}

/// Why a step was not done.
pub struct Trouble {
    pub cause: String,
    /// The ways that he was on, if it was not the task that failed.
    pub ways: Vec<WayId>,
    pub obstacle: Obstacle,
    /// Nothing has failed.
    pub is_pause: bool,
}

impl From<&str> for Trouble {
    fn from(cause: &str) -> Trouble {
        Trouble {
            cause: cause.into(),
            ways: Vec::new(),
            obstacle: Obstacle::Unknown,
            is_pause: false,
        }
    }
}

impl<'w> Walker<'_, 'w> {
    fn world(&self) -> &'w World<'w> {
        self.scheduler.world
    }

    fn hero(&self) -> Belongings {
        Belongings::of(self.take.session.ram())
    }

    pub fn play(&mut self, step: &Step) -> Result<(), Trouble> {
        let screen = self.world().places[step.place].screen;
        let target = |source: usize| {
            let sprite = self.scheduler.source(source).sprite;
            Target { id: sprite.id, screen: Some(screen), value: Some(sprite.value) }
        };
        match step.task {
            Task::Talk(source, answer) => {
                let wish = Some(match answer {
                    Answer::Yes => Wish::Listen,
                    Answer::Buy(thing) => Wish::Get(thing),
                    Answer::Sell(thing) => Wish::Sell(thing),
                });
                self.walk(&step.ways, Some(Leg { wish, ..Leg::new(Goal::Talk(target(source))) }))?;
                self.hear(source, answer, step)
            }
            Task::Take(source) if self.scheduler.source(source).offer == Offer::Ending => {
                self.walk(&step.ways, None)?;
                self.go(Leg::new(Goal::Clear(screen)), &[], &[])?;
                self.see_ending()
            }
            Task::Take(source) if matches!(self.scheduler.source(source).offer, Offer::Deed(_)) => {
                let giver = target(source);
                self.walk(&step.ways, None)?;
                self.earn_deed(giver, step)
            }
            Task::Take(source) => {
                self.take_item(source, Target { value: None, ..target(source) }, step)
            }
            Task::Earn { hunt, gold, experience } => {
                self.walk(&step.ways, None)?;
                self.hunt(hunt, gold, experience)
            }
            Task::Die => {
                self.walk(&step.ways, None)?;
                let foes = &self.world().places[step.place].foes;
                self.come_back_for(foes, step.place)?;
                self.go(Leg { wish: Some(Wish::Listen), ..Leg::new(Goal::Die) }, &[], &[])
            }
        }
    }

    /// If it takes a fight, he first gets to the right place: a search for that would be drawn to
    /// any place that is near the monster.
    fn take_item(&mut self, source: usize, item: Target, step: &Step) -> Result<(), Trouble> {
        let (source, leg) = (self.scheduler.source(source), Leg::new(Goal::Take(item)));
        let is_rare = source.gift().is_some_and(|it| it.is_rare);
        let world = self.world();
        let is_aloft = world.places[step.place].is_aloft();
        if source.guards.is_empty() && !is_rare && !is_aloft && self.manner.screens > 2 {
            return self.walk(&step.ways, Some(leg));
        }
        let (ways, flight) = step.ways.split_at(step.ways.len().saturating_sub(is_aloft.into()));
        self.walk(ways, None)?;
        self.come_back_for(
            &[item.id],
            flight.first().map_or(step.place, |&it| world.ways[it].from),
        )?;
        // The native engine, on which legs are planned, does not know whom a hack has made a guard.
        let is_hack = !self.take.session.game().edited_routines().is_empty();
        let is_rich = self.manner.wants_gold && fights::gold(world.data, &source.guards) > 0;
        if (is_rich || is_hack) && !is_aloft && !is_rare && self.meets(&source.guards) {
            self.go(self.chase(step.place, &source.guards), &[], &[])?;
        }
        // He may have brushed it in the fight.
        if self.meets(&[item.id]) { self.go(leg, flight, flight) } else { self.check_gains(step) }
    }

    /// Goes along some ways, and then on to a goal on their last screen.
    fn walk(&mut self, mut ways: &[WayId], mut last: Option<Leg>) -> Result<(), Trouble> {
        let world = self.world();
        loop {
            if !ways.is_empty() {
                self.kill_blockers();
            }
            let length = self.leg_length(ways);
            let leg;
            (leg, ways) = ways.split_at(length);
            let is_free = leg.iter().all(|&way| world.ways[way].toll == Toll::Free);
            match (last.take_if(|_| is_free && ways.is_empty()), leg.last(), ways.first()) {
                (None, None, None) => return Ok(()),
                (Some(last), ..) => return self.go(last, leg, &[]),
                (_, Some(&way), _) => {
                    self.go(Leg::new(arrival(world, world.ways[way].to)), leg, leg)?;
                    self.check_health()?;
                }
                (_, None, _) => {
                    self.open_odd_lock(ways[0])?;
                    ways = &ways[1..];
                }
            }
        }
    }

    fn blockers(&self, screen: ScreenId) -> impl Iterator<Item = u8> {
        self.scheduler.blockers.range((screen, 0)..=(screen, NONE)).map(|it| it.1)
    }

    /// Where he cannot, he may still get past.
    fn kill_blockers(&mut self) {
        let screen = self.take.session.screen();
        for id in Vec::from_iter(self.blockers(screen)) {
            let leg = Leg::new(Goal::Kill(Target { id, screen: Some(screen), value: None }));
            while self.meets(&[id]) && self.go(leg.clone(), &[], &[]).is_ok() {}
        }
    }

    /// How many of these ways the next leg takes. It ends soon after a toll, and at a blocker.
    fn leg_length(&self, ways: &[WayId]) -> usize {
        let (world, mut screens, mut has_paid) = (self.world(), BTreeSet::new(), false);
        let ends_before = |&way: &WayId| {
            let way = &world.ways[way];
            let [from, to] = [way.from, way.to].map(|place| &world.places[place]);
            let is_blocked = !screens.is_empty() && self.blockers(from.screen).next().is_some();
            let is_full = has_paid
                || is_blocked
                || from.screen != to.screen && screens.len() >= self.manner.screens;
            screens.extend(way.screens.iter().copied());
            has_paid |= way.toll != Toll::Free;
            is_full && from.is_roomy() || self.odd_lock(way.toll).is_some()
        };
        ways.iter().position(ends_before).unwrap_or(ways.len())
    }

    /// Stops a step for a hero who has lost much in it, so that he can think of a healer.
    fn check_health(&self) -> Result<(), Trouble> {
        let is_hurt = self.hero().health < LOW_HEALTH && self.damage >= MUCH_DAMAGE;
        if is_hurt { Err(Trouble { is_pause: true, .."he is hurt".into() }) } else { Ok(()) }
    }

    /// The door and the needs of a lock that asks for more or other things than its number says.
    fn odd_lock(&self, toll: Toll) -> Option<(ScreenId, u8, &'w Needs)> {
        let Toll::Lock(lock) = toll else { return None };
        let lock = &self.world().survey.locks[lock];
        let exit =
            travel::exits(self.world().data, lock.screen).find(|it| it.block == lock.block)?;
        let needs = lock.needs.as_ref()?;
        let is_plain = needs.quests == 0
            && Thing::for_lock(exit.lock).is_some_and(|it| needs.all_items().eq([it]));
        (!is_plain).then_some((lock.screen, lock.block, needs))
    }

    fn open_odd_lock(&mut self, way: WayId) -> Result<(), Trouble> {
        let link = &self.world().ways[way];
        let Some((screen, block, needs)) = self.odd_lock(link.toll) else { return Ok(()) };
        let mut things =
            needs.items.iter().filter(|it| it.special_bit().is_none()).chain(&needs.key);
        let is_ready = things.all(|&thing| self.take.choose(thing));
        let mut blocks = [0; 13];
        blocks[usize::from(block / 16).min(12)] = 1 << (block % 16);
        self.go(Leg::new(Goal::Arrive { screen, blocks }), &[], &[way])?;
        let behind = self.world().places[link.to].screen;
        let knocks = [Buttons::UP, Buttons::NONE, Buttons::UP];
        let is_through = |take: &mut Take| {
            knocks.iter().any(|&it| take.turn(it) && take.session.screen() == behind)
        };
        (is_ready && is_through(self.take))
            .then_some(())
            .ok_or(Trouble { ways: vec![way], .."the door stays shut".into() })
    }

    /// One leg along `ways`, of which the `blamed` ones count as hard if it fails.
    fn go(&mut self, leg: Leg, ways: &[WayId], blamed: &[WayId]) -> Result<(), Trouble> {
        let (world, Manner { caution, effort, width, .. }) = (self.world(), self.manner);
        let links = || ways.iter().map(|&way| &world.ways[way]);
        let screens = BTreeSet::from_iter(links().flat_map(|way| way.screens.iter().copied()));
        let cures = [Thing::RED_POTION]
            .into_iter()
            .chain(self.manner.has_spare_elixir.then_some(Thing::ELIXIR));
        let spends = links().filter_map(|way| world.spends(way.toll)).chain(cures);
        let pushes = links().any(|way| matches!(way.toll, Toll::Stone(_)));
        let (spends, count) =
            (spends.filter(|_| leg.goal != Goal::Die).collect(), screens.len() as u64);
        if *self.work_left <= 0 {
            return Err("the time is used up".into());
        }
        let (most_work, screens) = (*self.work_left as u64, Some(screens));
        let leg = Leg {
            caution,
            effort,
            most_work,
            width,
            spends,
            screens,
            pushes,
            stunts: world.has_stunts,
            ..leg
        };
        let before = (self.take.work, self.take.buttons.len(), self.hero().health);
        let result = self.take.go(&leg);
        let frames = (self.take.buttons.len() - before.1) as u64;
        *self.work_left -=
            (self.take.work - before.0 + MAP_WORK * count.max(1) + CONSOLE_WORK * frames) as i64;
        (self.report)(self.take, *self.work_left);
        self.damage += u32::from(before.2.saturating_sub(self.hero().health));
        let failure = match result {
            Ok(()) | Err(Failure::Refused(Error::AlreadyThere)) => return Ok(()),
            Err(failure) => failure,
        };
        if let Failure::Stuck(Setback { screen, foe: Some(foe), obstacle: Obstacle::Death { .. } | Obstacle::Unknown, .. }) = failure
            && !ways.is_empty()
            // One that was no better dead is left alone the next time.
            && !self.scheduler.blockers.remove(&(screen, foe))
        {
            self.scheduler.blockers.insert((screen, foe));
        }
        let obstacle = match &failure {
            Failure::Stuck(setback) => setback.obstacle.clone(),
            Failure::Refused(_) => Obstacle::Unknown,
        };
        let ways = match &failure {
            // Short of the last screen, it is the way that stopped him.
            Failure::Stuck(setback)
                if Some(setback.screen) != goal_screen(world, ways) || !blamed.is_empty() =>
            {
                let leaves =
                    |way: &WayId| world.places[world.ways[*way].from].screen == setback.screen;
                let there = Vec::from_iter(ways.iter().copied().filter(leaves));
                if there.is_empty() { blamed.to_vec() } else { there }
            }
            _ => blamed.to_vec(),
        };
        Err(Trouble { cause: failure.to_string(), ways, obstacle, is_pause: false })
    }

    /// Off the console, a dialogue does nothing by itself.
    fn hear(&mut self, source: usize, answer: Answer, step: &Step) -> Result<(), Trouble> {
        if self.take.session.console().is_none() {
            let (mut hero, number) = (self.hero(), self.scheduler.source(source).sprite.value);
            self.world().survey.story.talk(number, answer, &mut hero);
            hero.write(self.take.session.ram_mut());
        }
        self.check_gains(step)
    }

    fn check_gains(&self, step: &Step) -> Result<(), Trouble> {
        self.has_gained(step).then_some(()).ok_or("it does not give what it should".into())
    }

    /// Whether he has all that a step was to get him.
    fn has_gained(&self, step: &Step) -> bool {
        let hero = self.hero();
        let is_withheld = |it| step.after.has(it) && !step.before.has(it) && !hero.has(it);
        !Thing::known().any(is_withheld)
            && step.after.quests & !step.before.quests & !hero.quests == 0
    }

    /// Kills or meets a sprite, and then waits for its gift or takes what it leaves.
    fn earn_deed(&mut self, giver: Target, step: &Step) -> Result<(), Trouble> {
        let (data, screen) = (self.world().data, self.take.session.screen());
        let find = |take: &Take, is_it: &dyn Fn(&SpriteView) -> bool| {
            take.session.sprites().find(is_it).map(|it| (it.id, it.x, it.y))
        };
        match find(self.take, &|it| it.id == giver.id) {
            Some(_) if is_foe(data, giver.id) => {
                self.go(Leg::new(Goal::Clear(screen)), &[], &[])?
            }
            Some((_, x, y)) => {
                self.go(Leg::new(Goal::Reach { screen, x, y, within: 16 }), &[], &[])?
            }
            None => {}
        }
        for _ in 0..LAST_WAIT {
            if self.has_gained(step) {
                return Ok(());
            }
            match find(self.take, &|it| it.category == Some(Category::Item) && !it.hidden) {
                Some((id, ..)) => {
                    self.go(Leg::new(Goal::Take(Target { id, value: None, ..giver })), &[], &[])?
                }
                None if self.take.turn(Buttons::NONE) => {}
                None => break,
            }
        }
        Err("it does not give what its script can".into())
    }

    fn meets(&self, kinds: &[u8]) -> bool {
        self.take.session.sprites().any(|it| kinds.contains(&it.id))
    }

    /// Leaves the screen and returns to a place of it, until a sprite of these kinds is there.
    fn come_back_for(&mut self, kinds: &[u8], place: PlaceId) -> Result<(), Trouble> {
        for _ in 0..MOST_VISITS {
            if self.meets(kinds) {
                return Ok(());
            }
            let (out, back) = self.round_trip(place)?;
            self.walk(&out, None)?;
            self.walk(&back, None)?;
        }
        Err("what he has come for is not there".into())
    }

    /// The shortest way on foot off the screen, and from there to a place of it.
    fn round_trip(&mut self, to: PlaceId) -> Result<(Path, Path), Trouble> {
        let (world, paths) = (self.world(), &mut self.scheduler.paths);
        let from = world.place_of(self.take.session.ram()).unwrap_or(to);
        let (there, back) = (paths.on_foot(from, false), paths.on_foot(to, true));
        let is_outside = |&it: &PlaceId| {
            world.places[it].screen != world.places[to].screen && world.places[it].is_roomy()
        };
        let turns = (0..world.places.len()).filter(is_outside);
        let turn = turns.filter_map(|it| Some((there[it].checked_add(back[it])?, it))).min();
        let mut path = |from, to| paths.between(from, Place::Place(to), Means::default());
        let trip = turn.and_then(|(_, turn)| Some((path(from, turn)?, path(turn, to)?)));
        trip.ok_or("he cannot leave the screen and return".into())
    }

    /// A leg that kills some kinds of monster, and picks up what they drop.
    fn chase(&self, place: PlaceId, prey: &[u8]) -> Leg {
        let spares = (0..NONE).filter(|it| !prey.contains(it)).collect();
        Leg { greed: GREED, spares, ..Leg::new(Goal::Clear(self.world().places[place].screen)) }
    }

    /// Notes what the rounds really earn and take, and pauses if that is far from the guess.
    fn hunt(&mut self, number: usize, gold: u32, experience: u16) -> Result<(), Trouble> {
        let Hunt { place, prey, .. } = self.scheduler.hunts[number].clone();
        let (first, start, mut guess) = (self.hero(), self.take.buttons.len(), None);
        for round in 1.. {
            let hero = self.hero();
            if hero.gold >= gold && hero.experience >= experience {
                break;
            }
            if self.meets(&prey) {
                self.go(self.chase(place, &prey), &[], &[])?;
            } else {
                let (out, back) = self.round_trip(place)?;
                self.walk(&out, None)?;
                self.walk(&back, Some(self.chase(place, &prey)))?;
            }
            self.check_health()?;
            if round < TRIAL_ROUNDS {
                continue;
            }
            let (world, now, hunt) = (self.world(), self.hero(), &mut self.scheduler.hunts[number]);
            let lacks =
                (gold.saturating_sub(first.gold), experience.saturating_sub(first.experience));
            let time = |hunt: &Hunt| {
                let rounds =
                    hunt.rounds(world, fights::blow(world.data, &now), lacks.0, lacks.1.into());
                rounds.map_or(u32::MAX, |(rounds, frames)| rounds.saturating_mul(frames))
            };
            let guess = *guess.get_or_insert(time(hunt));
            let frames = (self.take.buttons.len() - start) as u32 / round;
            let earned = (
                now.gold - first.gold.min(now.gold),
                now.experience.saturating_sub(first.experience),
            );
            hunt.measure(
                world,
                fights::blow(world.data, &now),
                frames,
                (earned.0 / round, u32::from(earned.1) / round),
            );
            if time(hunt) / 3 > guess / 2 {
                return Err(Trouble { is_pause: true, .."the hunt earns too little".into() });
            }
        }
        Ok(())
    }

    fn see_ending(&mut self) -> Result<(), Trouble> {
        let story = &self.world().survey.story;
        let turns =
            turns_to_ending(&self.take.session, story).ok_or("the ending does not begin")?;
        for _ in 0..turns {
            self.take.buttons.push(Buttons::NONE);
            _ = self.take.session.step(Buttons::NONE);
        }
        Ok(())
    }
}

/// For how many more frames the main loop runs, if the game then ends with no button pressed. The
/// console shows that by opening the closing dialogue.
pub fn turns_to_ending(session: &Session, story: &Story) -> Option<u32> {
    if session.console().is_none() && session.ram()[SCREEN_EVENT] == NONE {
        return Some(0);
    }
    let ends = |event: &Event| match *event {
        Event::Dialogue { script, .. } => {
            let dialogue = story.dialogues.get(usize::from(script));
            dialogue.is_some_and(|it| it.actions.contains(&Action::Ending))
        }
        _ => *event == Event::GameWon,
    };
    let (mut session, mut turns) = (session.clone(), 0);
    for frame in 1..=LAST_WAIT {
        session.step(Buttons::NONE).ok()?;
        turns = if session.activity() == Activity::Turn { frame } else { turns };
        if session.events().iter().any(ends) {
            return Some(turns);
        }
    }
    None
}

fn arrival(world: &World, place: PlaceId) -> Goal {
    Goal::Arrive { screen: world.places[place].screen, blocks: world.places[place].blocks }
}

fn goal_screen(world: &World, ways: &[WayId]) -> Option<ScreenId> {
    ways.last().map(|&way| world.places[world.ways[way].to].screen)
}
