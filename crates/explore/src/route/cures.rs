//! Errands that no plan needs, but that help the hero to live through one.

use super::planner::{Plan, Planner};
use super::schedule::{Errand, State, total};
use super::survey::{Offer, Survey};
use super::walker::Manner;
use faxsprite_engine::gear::{BEST, Thing};
use faxsprite_engine::story::{Action, Answer, Belongings, Kind};

// In frames, for each point of caution. Each failure doubles them.
/// A point of health, to a hero who has none. The more he has, the less it is worth.
const HEALTH_WORTH: u32 = 75;
/// A first red potion.
const POTION_WORTH: u32 = 47;
/// A better weapon or armour, or a first spell.
const GEAR_WORTH: u32 = 12;
const MOST_FEAR: u32 = 7;

/// Puts a healer, a purchase or a death before a plan, if that is worth the time.
pub fn put_first(
    planner: &mut Planner,
    state: State,
    plan: Plan,
    manner: Manner,
    failures: u32,
) -> Plan {
    // A beam dodges well enough to do without purchases.
    let (caution, buys) = (manner.caution, manner.width == 0 || failures > 0);
    let (errands, mut best) = (plan.errands.clone(), (total(&plan.steps), plan));
    let cures = cures(planner.scheduler.world.survey, &state.hero).into_iter();
    for cure in cures.filter(|it| buys || !matches!(it, Errand::Talk(_, Answer::Buy(_)))) {
        let Some(cured) = planner.schedule(state, [&[cure], &errands[..]].concat()) else {
            continue;
        };
        let Some(step) = cured.steps.iter().rfind(|step| step.errand == 0) else { continue };
        let gain = worth(&state.hero, &step.after, caution) << failures.min(MOST_FEAR);
        let frames = total(&cured.steps).saturating_sub(gain);
        if gain > 0 && frames < best.0 {
            best = (frames, cured);
        }
    }
    best.1
}

fn cures(survey: &Survey, hero: &Belongings) -> Vec<Errand> {
    let mut cures = vec![Errand::Die];
    for (source, its) in survey.sources.iter().enumerate().filter(|it| it.1.offer == Offer::Talk) {
        let Some(dialogue) = survey.story.dialogues.get(usize::from(its.sprite.value)) else {
            continue;
        };
        let heals = dialogue.actions.iter().any(|it| matches!(it, Action::Health(_)));
        cures.extend(heals.then_some(Errand::Talk(source, Answer::Yes)));
        let wares = dialogue.wares().map(|ware| ware.item);
        let useful = wares.filter(|&it| it == Thing::RED_POTION || is_better(hero, it));
        cures.extend(useful.map(|it| Errand::Talk(source, Answer::Buy(it))));
    }
    cures
}

/// The best gear is left out, since it goes on only as a set.
fn is_better(hero: &Belongings, thing: Thing) -> bool {
    let mut own = hero.carried(thing.kind());
    match thing.kind() {
        Kind::Weapon | Kind::Armour => thing.number() < BEST && own.all(|it| it < thing),
        Kind::Spell => own.next().is_none(),
        Kind::Shield | Kind::Item => false,
    }
}

fn worth(before: &Belongings, after: &Belongings, caution: u32) -> u32 {
    let potions = u32::from(before.count(Thing::RED_POTION));
    let health = u32::from(after.health.saturating_sub(before.health)) * HEALTH_WORTH
        / (u32::from(before.health) + 16 + 40 * potions);
    let has_potion = u32::from(after.count(Thing::RED_POTION)) > potions;
    let has_gear = Thing::known().any(|it| after.has(it) && is_better(before, it));
    let potion = (u32::from(has_potion) * POTION_WORTH) >> (2 * potions);
    (health + potion + u32::from(has_gear) * GEAR_WORTH) * caution
}
