//! A route in words, and as JSON.

use super::player::Run;
use super::schedule::{Step, Task};
use super::survey::{Needs, Offer, quest_names};
use super::world::{PlaceId, Toll, WayId, World};
use faxsprite_engine::Buttons;
use faxsprite_engine::data::world::BUILDINGS;
use faxsprite_engine::gear::Thing;
use faxsprite_engine::story::{Answer, Belongings};
use faxsprite_play::{Game, ScreenId};
use serde::Serialize;
use std::fmt;

const VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Report {
    version: u32,
    pub verdict: Verdict,
    /// Why it is not won, and then the causes of that.
    pub reason: Vec<String>,
    /// Of the whole run, or as the plan guesses them.
    pub frames: u32,
    pub steps: Vec<ReportStep>,
    /// Those that were played after the start.
    #[serde(skip)]
    pub buttons: Vec<Buttons>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// The ending has begun.
    Won,
    /// A plan wins, and has not been played.
    Planned,
    /// Even the generous hero finds no way.
    Impossible,
    /// No way was found within the budget, but there may be one.
    Undecided,
}

/// A step as a person would follow it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct ReportStep {
    /// What he does at its end.
    pub task: String,
    /// The locks, rocks, stones and flights on the way there.
    pub on_the_way: Vec<String>,
    /// The screens that he passes, and that of the task.
    pub screens: Vec<String>,
    pub frames: u32,
    /// The health that he has lost in it, if it was played.
    pub damage: Option<u32>,
    /// What he has after it.
    pub gold: u32,
    /// For each of `on_the_way`, the index of its screen.
    #[serde(skip)]
    tolls: Vec<usize>,
}

impl Report {
    pub(super) fn new(verdict: Verdict, reason: Vec<String>, steps: Vec<ReportStep>) -> Report {
        let frames = steps.iter().map(|step| step.frames).sum();
        Report { version: VERSION, verdict, reason, frames, steps, buttons: Vec::new() }
    }

    pub(super) fn of_run(verdict: Verdict, reason: Vec<String>, run: Run) -> Report {
        let (frames, buttons) = (run.take.buttons.len() as u32, run.take.buttons);
        Report { frames, buttons, ..Report::new(verdict, reason, run.told) }
    }

    /// With the frames that came before the start.
    #[must_use]
    pub fn after(self, frames: u32) -> Report {
        Report { frames: self.frames + frames, ..self }
    }

    pub fn json(&self) -> String {
        serde_json::to_string_pretty(&self).expect("it has no map")
    }
}

impl ReportStep {
    /// Makes it the part of a step that was played, up to one of its screens.
    pub(super) fn cut_short(&mut self, last: usize, screen: String) {
        self.screens.truncate(last + 1);
        self.on_the_way.truncate(self.tolls.iter().take_while(|&&at| at < last).count());
        self.task = format!("Go to {screen}");
    }
}

/// Minutes and seconds, at the NTSC console's rate.
pub fn clock(frames: u32) -> String {
    let seconds = (f64::from(frames) / 60.0988) as u32;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.steps.is_empty() {
            writeln!(f, "    by  damage   gold  step")?;
        }
        let mut frames = self.frames - self.steps.iter().map(|step| step.frames).sum::<u32>();
        for step in &self.steps {
            frames += step.frames;
            step.on_the_way.iter().try_for_each(|line| writeln!(f, "{:23}{line}", ""))?;
            let damage = step.damage.map_or(String::new(), |it| it.to_string());
            writeln!(f, "{:>6}  {damage:>6}  {:>5}  {}", clock(frames), step.gold, step.task)?;
        }
        if !self.steps.is_empty() {
            writeln!(f)?;
        }
        let (time, frames) = (clock(self.frames), crate::count(self.frames, "frame"));
        let reason = self.reason.first().map_or("", String::as_str);
        match self.verdict {
            Verdict::Won => writeln!(f, "Won in {time} ({frames}).")?,
            Verdict::Planned => {
                writeln!(f, "This plan should win in about {time}. It has not been played.")?
            }
            Verdict::Impossible => writeln!(f, "The game cannot be won: {reason}.")?,
            Verdict::Undecided => writeln!(f, "Undecided: {reason}.")?,
        }
        self.reason.iter().skip(1).try_for_each(|cause| writeln!(f, "  {cause}"))
    }
}

pub(super) fn tell(game: &Game, world: &World, step: &Step) -> ReportStep {
    let (mut screens, mut on_the_way, mut tolls) = (Vec::new(), Vec::new(), Vec::new());
    for &way in step.ways.iter() {
        screens.push(world.places[world.ways[way].from].screen);
        screens.dedup();
        if let Some(toll) = toll(game, world, way) {
            on_the_way.push(toll);
            tolls.push(screens.len() - 1);
        }
    }
    screens.push(world.places[step.place].screen);
    screens.dedup();
    ReportStep {
        task: task(game, world, step),
        on_the_way,
        tolls,
        screens: screens.iter().map(ScreenId::to_string).collect(),
        frames: step.frames,
        damage: None,
        gold: step.after.gold,
    }
}

/// A building is best known by its door.
fn place_name(game: &Game, world: &World, place: PlaceId) -> String {
    let place = &world.places[place];
    match place.ways.first().filter(|_| place.screen.area == BUILDINGS) {
        Some(&out) => format!(
            "in {}, off {}",
            place.screen,
            game.screen_name(world.places[world.ways[out].to].screen)
        ),
        None => format!("on {}", game.screen_name(place.screen)),
    }
}

fn task(game: &Game, world: &World, step: &Step) -> String {
    let (place, sources) = (place_name(game, world, step.place), &world.survey.sources);
    let who = |source: usize| game.sprite_name(sources[source].sprite.id);
    let gains = gains(&step.before, &step.after);
    match step.task {
        Task::Talk(_, Answer::Buy(item)) => {
            format!("Buy {item} for {} {place}", step.before.gold.saturating_sub(step.after.gold))
        }
        Task::Talk(_, Answer::Sell(item)) => format!("Sell {item} {place}"),
        Task::Talk(source, _) if gains.is_empty() => format!("Talk to the {} {place}", who(source)),
        Task::Talk(source, _) => format!("Talk to the {} {place}, for {gains}", who(source)),
        Task::Take(source) => {
            let mut guards =
                Vec::from_iter(sources[source].guards.iter().map(|&id| game.sprite_name(id)));
            guards.dedup();
            match (&sources[source].offer, guards.join(" and ")) {
                (Offer::Deed(_), guards) => {
                    let verb = if guards.is_empty() { "Meet the" } else { "Kill" };
                    format!("{verb} {} {place}, for {gains}", who(source))
                }
                (Offer::Find(gift), guards) => {
                    let items = gift.items.iter().map(Thing::to_string);
                    let prize = items.chain(quest_names(gift.quests)).next().unwrap_or_default();
                    match guards.as_str() {
                        "" => format!("Take {prize} {place}"),
                        _ => format!("Kill {guards} {place}, and take {prize}"),
                    }
                }
                (_, guards) if guards.is_empty() => format!("Reach the ending {place}"),
                (_, guards) => format!("Kill {guards} {place}, which ends the game"),
            }
        }
        Task::Earn { gold, experience: 0, .. } => format!("Hunt {place} up to {gold} gold"),
        Task::Earn { gold: 0, experience, .. } => {
            format!("Hunt {place} up to {experience} experience")
        }
        Task::Earn { gold, experience, .. } => {
            format!("Hunt {place} up to {gold} gold and {experience} experience")
        }
        Task::Die => format!("Die {place}, and wake in the temple"),
    }
}

fn gains(before: &Belongings, after: &Belongings) -> String {
    let items = Thing::known().filter(|&item| after.count(item) > before.count(item));
    let others = [
        (after.gold > before.gold, "gold".into()),
        (after.health > before.health, "health".into()),
        (after.title > before.title, format!("title {}", after.title)),
    ];
    let gains =
        items.map(|item| item.to_string()).chain(quest_names(after.quests & !before.quests));
    Vec::from_iter(gains.chain(others.into_iter().filter(|it| it.0).map(|it| it.1))).join(" and ")
}

fn toll(game: &Game, world: &World, way: WayId) -> Option<String> {
    let way = &world.ways[way];
    let [from, to] = [way.from, way.to].map(|it| game.screen_name(world.places[it].screen));
    Some(match way.toll {
        Toll::Free => return None,
        Toll::Lock(_) if *world.needs_of(way.toll)?? == Needs::default() => return None,
        Toll::Lock(_) => {
            format!("open the door from {from} to {to} with {}", world.needs_of(way.toll)??)
        }
        Toll::Stone(_) => format!("push the stone on {from}"),
        Toll::Rock => format!("break the rock on {from} with the mattock"),
        Toll::Flight(_) if from == to => format!("fly on {from} in the wing-boots"),
        Toll::Flight(_) => format!("fly from {from} to {to} in the wing-boots"),
    })
}
