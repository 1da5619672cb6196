//! Guesses at what fights take and earn.

use super::world::{PlaceId, Toll, World};
use faxsprite_engine::GameData;
use faxsprite_engine::data::tables::{DAMAGES, EXPERIENCE_REWARDS, FULL_HEALTHS, WEAPON_DAMAGES};
use faxsprite_engine::data::world::BUILDINGS;
use faxsprite_engine::data::{Category, Loot};
use faxsprite_engine::gear::{FULL_BAR, Thing};
use faxsprite_engine::story::{Belongings, Kind};

// In frames.
const APPROACH: u32 = 70;
const BLOW: u32 = 22;
const BOSS_BLOW: u32 = 45;
/// For each point of health that a touch would take.
const RISK: u32 = 3;
pub const LEAVING_AND_RETURNING: u32 = 260;
const LURING: u32 = 4000;
const BOSS_DROPS: u32 = 4;

/// A place whose monsters he can kill again and again, since they are back whenever he is.
#[derive(Clone)]
pub struct Hunt {
    pub place: PlaceId,
    /// Their kinds, one for each.
    pub prey: Vec<u8>,
    /// Of one round.
    pub gold: u32,
    pub experience: u32,
    /// Added to a round, since it has been found hard.
    pub penalty: u32,
}

impl Hunt {
    /// Each place has one of all its monsters, and one of those that drop gold.
    pub fn all(world: &World) -> Vec<Hunt> {
        let (data, mut hunts) = (world.data, Vec::new());
        for (id, place) in world.places.iter().enumerate() {
            let leads_out = |&way: &usize| {
                let way = &world.ways[way];
                way.toll == Toll::Free && world.places[way.to].screen != place.screen
            };
            if place.screen.area == BUILDINGS || !place.ways.iter().any(leads_out) {
                continue;
            }
            let mut all = place.foes.clone();
            all.retain(|&it| {
                data.tables.get(FULL_HEALTHS, it) > 0 && !place.far_foes.contains(&it)
            });
            let rich = Vec::from_iter(all.iter().copied().filter(|&it| gold(data, &[it]) > 0));
            hunts.extend((rich != all).then(|| Hunt::of(data, id, rich)));
            hunts.push(Hunt::of(data, id, all));
        }
        hunts.retain(|it| it.gold + it.experience > 0);
        hunts
    }

    pub fn of(data: &GameData, place: PlaceId, prey: Vec<u8>) -> Hunt {
        let experience = prey.iter().map(|&id| u32::from(data.tables.get(EXPERIENCE_REWARDS, id)));
        Hunt { place, gold: gold(data, &prey), experience: experience.sum(), prey, penalty: 0 }
    }

    /// Takes what a round has really taken and earned in place of the guess.
    pub fn measure(&mut self, world: &World, blow: u8, taken: u32, earned: (u32, u32)) {
        let guess =
            frames(world.data, &self.prey, blow, false).unwrap_or(0) + LEAVING_AND_RETURNING;
        (self.penalty, (self.gold, self.experience)) = (taken.saturating_sub(guess), earned);
    }

    /// The rounds that earn so much, and the frames of one.
    pub fn rounds(
        &self,
        world: &World,
        blow: u8,
        gold: u32,
        experience: u32,
    ) -> Option<(u32, u32)> {
        let rounds = |wanted: u32, each: u32| match (wanted, each) {
            (0, _) => Some(0),
            (_, 0) => None,
            _ => Some(wanted.div_ceil(each)),
        };
        let rounds = rounds(gold, self.gold)?.max(rounds(experience, self.experience)?);
        let fight = frames(world.data, &self.prey, blow, false)?;
        Some((rounds, fight + LEAVING_AND_RETURNING + self.penalty))
    }
}

/// All that these monsters drop.
pub fn gold(data: &GameData, foes: &[u8]) -> u32 {
    let coins = foes.iter().map(|&id| match Loot::of(&data.tables, id) {
        Some(Loot::Coin(gold)) => u32::from(gold) * if is_boss(data, id) { BOSS_DROPS } else { 1 },
        _ => 0,
    });
    coins.sum()
}

fn is_boss(data: &GameData, id: u8) -> bool {
    data.category(id) == Some(Category::Boss)
}

/// The best weapon that the menu lets him hold.
pub fn weapon(data: &GameData, hero: &Belongings) -> Option<Thing> {
    let usable = |&item: &Thing| hero.can_select(item) || hero.selected(Kind::Weapon) == Some(item);
    hero.carried(Kind::Weapon)
        .filter(usable)
        .max_by_key(|it| data.tables.get(WEAPON_DAMAGES, it.number()))
}

/// Its damage, or 0.
pub fn blow(data: &GameData, hero: &Belongings) -> u8 {
    weapon(data, hero).map_or(0, |weapon| data.tables.get(WEAPON_DAMAGES, weapon.number()))
}

/// What a fight takes more if a monster is too low for the dagger. With no spell, he has to find a
/// lower floor to strike from.
pub fn with_crawler(data: &GameData, hero: &Belongings) -> u32 {
    match (weapon(data, hero).map_or(0, Thing::number), hero.carried(Kind::Spell).next()) {
        (0, None) => LURING,
        // Less, so that a plan can gain the spell and the magic one at a time.
        (0, Some(_)) if hero.magic < FULL_BAR / 4 => LURING / 2,
        _ => 0,
    }
}

/// To kill all of these. An unarmed hero cannot. A beam strikes a boss as often as any monster.
pub fn frames(data: &GameData, foes: &[u8], blow: u8, has_beam: bool) -> Option<u32> {
    let one = |&id: &u8| {
        let blows = u32::from(data.tables.get(FULL_HEALTHS, id).checked_div(blow)?) + 1;
        let risk = RISK * u32::from(data.tables.get(DAMAGES, id));
        Some(
            APPROACH + risk + blows * if is_boss(data, id) && !has_beam { BOSS_BLOW } else { BLOW },
        )
    };
    foes.iter().map(one).sum()
}
