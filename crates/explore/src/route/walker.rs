//! Plays one step of a plan, as legs of a search.

use super::paths::{Means, Paths, Target as Place};
use super::schedule::{Scheduler, Step, Task};
use super::survey::{Needs, Offer, is_foe};
use super::world::{PlaceId, Toll, WayId, World};
use crate::search::{Error, Failure, Goal, Leg, Take, Target, Wish};
use faxsprite_engine::data::Category;
use faxsprite_engine::gear::Thing;
use faxsprite_engine::ram::layout::*;
use faxsprite_engine::story::{Action, Answer, Belongings, Story};
use faxsprite_engine::{Buttons, Event, Slot, travel};
use faxsprite_play::{Activity, ScreenId, Session, SpriteView};
use std::collections::BTreeSet;

const LOW_HEALTH: u8 = 36;
const MUCH_DAMAGE: u32 = 16;
/// The frames that 16 gold are worth on a hunt.
const GREED: u32 = 64;
/// How many rounds of a hunt may earn nothing.
const BARREN_ROUNDS: u32 = 2;
/// In frames: longer than the last boss takes to die, and the closing scene to open.
const LAST_WAIT: u32 = 1800;
/// What a leg's map and a frame on the console count for, in simulated frames.
const MAP_WORK: u64 = 100_000;
const CONSOLE_WORK: u64 = 60;

/// How the legs are searched.
#[derive(Clone, Copy)]
pub struct Manner {
    pub caution: u32,
    pub effort: u32,
    pub width: usize,
    /// Of a leg. It sees what waits behind an edge, but costs more for each.
    pub screens: usize,
}

pub struct Walker<'a, 'w> {
    pub scheduler: &'a mut Scheduler<'w>,
    pub take: &'a mut Take,
    pub manner: Manner,
    /// What may still be simulated.
    pub work_left: &'a mut i64,
    pub damage: u32,
}

/// Why a step was not done.
pub struct Trouble {
    pub cause: String,
    /// The ways that he was on, if it was not the task that failed.
    pub ways: Vec<WayId>,
    /// Nothing has failed.
    pub is_pause: bool,
}

impl From<&str> for Trouble {
    fn from(cause: &str) -> Trouble {
        Trouble { cause: cause.into(), ways: Vec::new(), is_pause: false }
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
                self.walk(&step.ways, Some(Goal::Talk(target(source))))?;
                self.talk(source, answer, step)
            }
            Task::Take(source) if self.scheduler.source(source).offer == Offer::Ending => {
                self.fight(&step.ways, Goal::Clear(screen), false)?;
                self.see_ending()
            }
            Task::Take(source) if matches!(self.scheduler.source(source).offer, Offer::Deed(_)) => {
                let giver = target(source);
                self.walk(&step.ways, None)?;
                self.earn_deed(giver, step)
            }
            Task::Take(source) => {
                let is_free = self.scheduler.source(source).guards.is_empty();
                self.fight(
                    &step.ways,
                    Goal::Take(Target { value: None, ..target(source) }),
                    is_free,
                )
            }
            Task::Earn { gold, experience, .. } => {
                self.walk(&step.ways, None)?;
                self.hunt(step.place, gold, experience)
            }
            Task::Die => {
                self.walk(&step.ways, None)?;
                self.meet_foes(step.place, Goal::Die)?;
                self.take.resume().then_some(()).ok_or("he does not come back to life".into())
            }
        }
    }

    /// Unless it `is_easy`, he first gets to the right place: a search for the fight would be drawn
    /// to any place that is near the monster.
    fn fight(&mut self, ways: &[WayId], goal: Goal, is_easy: bool) -> Result<(), Trouble> {
        if is_easy && self.manner.screens > 2 {
            return self.walk(ways, Some(goal));
        }
        self.walk(ways, None)?;
        self.go(goal, &[], &[])
    }

    /// Goes along some ways, and then on to a goal on their last screen.
    fn walk(&mut self, mut ways: &[WayId], goal: Option<Goal>) -> Result<(), Trouble> {
        let world = self.world();
        loop {
            let length = self.leg_length(ways);
            let leg;
            (leg, ways) = ways.split_at(length);
            let is_free = leg.iter().all(|&way| world.ways[way].toll == Toll::Free);
            match (goal, leg.last(), ways.first()) {
                (None, None, None) => return Ok(()),
                (Some(goal), _, None) if is_free => return self.go(goal, leg, &[]),
                (_, Some(&last), _) => {
                    self.go(arrival(world, world.ways[last].to), leg, leg)?;
                    self.check_health()?;
                }
                (_, None, _) => {
                    self.open_odd_lock(ways[0])?;
                    ways = &ways[1..];
                }
            }
        }
    }

    /// How many of these ways the next leg takes. It ends soon after a toll.
    fn leg_length(&self, ways: &[WayId]) -> usize {
        let (world, mut screens, mut has_paid) = (self.world(), BTreeSet::new(), false);
        let ends_before = |&way: &WayId| {
            let way = &world.ways[way];
            let [from, to] = [way.from, way.to].map(|place| &world.places[place]);
            let is_full =
                has_paid || from.screen != to.screen && screens.len() >= self.manner.screens;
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
        self.go(Goal::Arrive { screen, blocks }, &[], &[way])?;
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
    fn go(&mut self, goal: Goal, ways: &[WayId], blamed: &[WayId]) -> Result<(), Trouble> {
        let (world, Manner { caution, effort, width, .. }) = (self.world(), self.manner);
        let links = || ways.iter().map(|&way| &world.ways[way]);
        let screens = BTreeSet::from_iter(links().flat_map(|way| way.screens.iter().copied()));
        let spends = links().filter_map(|way| world.spends(way.toll)).chain([Thing::RED_POTION]);
        let (spends, count) =
            (spends.filter(|_| goal != Goal::Die).collect(), screens.len() as u64);
        let greed = if matches!(goal, Goal::Clear(_)) { GREED } else { 0 };
        let leg =
            Leg { caution, effort, width, greed, spends, screens: Some(screens), ..Leg::new(goal) };
        if *self.work_left <= 0 {
            return Err("the time is used up".into());
        }
        let before = (self.take.work, self.take.buttons.len(), self.hero().health);
        let result = self.take.go(&leg);
        let frames = (self.take.buttons.len() - before.1) as u64;
        *self.work_left -=
            (self.take.work - before.0 + MAP_WORK * count.max(1) + CONSOLE_WORK * frames) as i64;
        self.damage += u32::from(before.2.saturating_sub(self.hero().health));
        let failure = match result {
            Ok(()) | Err(Failure::Refused(Error::AlreadyThere)) => return Ok(()),
            Err(failure) => failure,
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
        Err(Trouble { cause: failure.to_string(), ways, is_pause: false })
    }

    fn talk(&mut self, source: usize, answer: Answer, step: &Step) -> Result<(), Trouble> {
        if self.take.session.console().is_none() {
            let mut hero = self.hero();
            self.world().survey.story.talk(
                self.scheduler.source(source).sprite.value,
                answer,
                &mut hero,
            );
            hero.write(self.take.session.ram_mut());
        } else if !self.take.talk(match answer {
            Answer::Yes => Wish::Listen,
            Answer::Buy(thing) => Wish::Get(thing),
            Answer::Sell(thing) => Wish::Sell(thing),
        }) {
            self.take.resume();
            return Err("the dialogue does not go as its script says".into());
        }
        self.has_gained(step)
            .then_some(())
            .ok_or("the dialogue does not give what its script says".into())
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
            Some(_) if is_foe(data, giver.id) => self.go(Goal::Clear(screen), &[], &[])?,
            Some((_, x, y)) => self.go(Goal::Reach { screen, x, y, within: 16 }, &[], &[])?,
            None => {}
        }
        for _ in 0..LAST_WAIT {
            if self.has_gained(step) {
                return Ok(());
            }
            match find(self.take, &|it| it.category == Some(Category::Item) && !it.hidden) {
                Some((id, ..)) => {
                    self.go(Goal::Take(Target { id, value: None, ..giver }), &[], &[])?
                }
                None if self.take.turn(Buttons::NONE) => {}
                None => break,
            }
        }
        Err("it does not give what its script can".into())
    }

    /// Goes for a goal that takes the monsters of a place. If they are dead, he leaves and returns.
    fn meet_foes(&mut self, place: PlaceId, goal: Goal) -> Result<(), Trouble> {
        let (world, ram) = (self.world(), self.take.session.ram());
        if Slot::all().any(|slot| world.places[place].foes.contains(&ram[ID.of(slot)])) {
            return self.go(goal, &[], &[]);
        }
        let here = world.place_of(ram).unwrap_or(place);
        let (out, back) = round_trip(&mut self.scheduler.paths, here, place)
            .ok_or("he cannot leave the screen and return")?;
        self.walk(&out, None)?;
        self.fight(&back, goal, goal != Goal::Die)
    }

    fn hunt(&mut self, place: PlaceId, gold: u32, experience: u16) -> Result<(), Trouble> {
        let (world, mut barren) = (self.world(), 0);
        let clear = Goal::Clear(world.places[place].screen);
        loop {
            let before = self.hero();
            if before.gold >= gold && before.experience >= experience {
                return Ok(());
            }
            self.meet_foes(place, clear)?;
            self.check_health()?;
            let after = self.hero();
            let gains = after.gold > before.gold && before.gold < gold
                || after.experience > before.experience && before.experience < experience;
            barren = if gains { 0 } else { barren + 1 };
            if barren > BARREN_ROUNDS {
                return Err("the hunt earns nothing".into());
            }
        }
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

/// The shortest way on foot off a screen, and from there to a place of it.
fn round_trip(paths: &mut Paths, from: PlaceId, to: PlaceId) -> Option<(Vec<WayId>, Vec<WayId>)> {
    let (world, there, back) = (paths.world, paths.on_foot(from, false), paths.on_foot(to, true));
    let others =
        (0..world.places.len()).filter(|&it| world.places[it].screen != world.places[to].screen);
    let (_, turn) = others.filter_map(|it| Some((there[it].checked_add(back[it])?, it))).min()?;
    let mut path =
        |from, to| Some(paths.between(from, Place::Place(to), Means::default())?.to_vec());
    Some((path(from, turn)?, path(turn, to)?))
}
