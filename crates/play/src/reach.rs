//! Where a player can get to on a screen, going block by block from the ways into its area.
//!
//! It errs on the generous side, and only serves to choose a place to start.

use faxsprite_engine::data::tables::SOLID_PROPERTIES;
use faxsprite_engine::data::world::property::{CRUMBLING, LADDER, LADDER_PASSAGE, PUSHABLE};
use faxsprite_engine::data::{Area, GameData, ScreenId};
use faxsprite_engine::{Side, blocks};

/// The blocks that the picture shows.
const SHOWN: usize = 13 * 16;
/// A jump's budget, and the cost of a block up or sideways: it is two high, or four wide.
const JUMP: u8 = 6;
const UPWARD: u8 = 2;
const SIDEWAYS: u8 = 1;

/// The blocks of one screen that the hero's feet can be in.
pub(crate) struct Reach([Option<u8>; SHOWN]);

/// A screen's number, and a place in its block map.
type Block = (u8, u8);

struct Map<'a> {
    data: &'a GameData,
    area: &'a Area,
}

impl Reach {
    pub const NOWHERE: Reach = Reach([None; SHOWN]);

    /// On foot, or with wing boots if that is the only way to the screen.
    pub fn of(data: &GameData, screen: ScreenId) -> Reach {
        let Some(area) = data.areas.get(usize::from(screen.area)) else { return Reach::NOWHERE };
        let mut tries = [false, true].into_iter().filter_map(|flies| {
            let reach = *Map { data, area }.spread(flies).get(usize::from(screen.number))?;
            reach.iter().any(Option::is_some).then_some(Reach(reach))
        });
        tries.next().unwrap_or(Reach::NOWHERE)
    }

    /// Whether the hero can reach the position with his top left corner at `x`, `y`.
    pub fn has(&self, x: u8, y: u8) -> bool {
        self.0.get(usize::from(feet(x, y))).is_some_and(Option::is_some)
    }
}

fn feet(x: u8, y: u8) -> u8 {
    blocks::place_at(x, y.saturating_add(blocks::BLOCK))
}

impl Map<'_> {
    /// Flood fill: for each block of each screen, the most jump budget he can have left there.
    fn spread(&self, flies: bool) -> Vec<[Option<u8>; SHOWN]> {
        let mut best = vec![[None; SHOWN]; self.area.screens.len()];
        let starts = (0..=u8::MAX)
            .zip(&self.area.screens)
            .filter_map(|(number, screen)| screen.start.map(|(x, y)| ((number, feet(x, y)), 0)));
        let mut next = Vec::from_iter(starts);
        while let Some((block @ (screen, place), left)) = next.pop() {
            let Some(known) = best[usize::from(screen)].get_mut(usize::from(place)) else {
                continue;
            };
            let left = if flies || self.holds_him(block) { JUMP } else { left };
            if *known >= Some(left) {
                continue;
            }
            *known = Some(left);
            // As he falls, he drifts by a block for each that he drops.
            let moves = [
                (Side::Bottom, Some(SIDEWAYS)),
                (Side::Top, left.checked_sub(UPWARD)),
                (Side::Left, left.checked_sub(SIDEWAYS)),
                (Side::Right, left.checked_sub(SIDEWAYS)),
            ];
            next.extend(moves.into_iter().filter_map(|(side, left)| {
                Some((left?, self.beside(block, side)?))
                    .filter(|&(_, to)| self.has_room(to))
                    .map(|(left, to)| (to, left))
            }));
        }
        best
    }

    fn beside(&self, (screen, place): Block, side: Side) -> Option<Block> {
        let (is_at_edge, near, across) = match side {
            Side::Left => (place % 16 == 0, place.wrapping_sub(1), place | 15),
            Side::Right => (place % 16 == 15, place.wrapping_add(1), place & 0xF0),
            Side::Top => (place < 16, place.wrapping_sub(16), place | 0xC0),
            Side::Bottom => (place >= 0xC0, place.wrapping_add(16), place % 16),
        };
        if !is_at_edge {
            return Some((screen, near));
        }
        let neighbour = self.area.screens[usize::from(screen)].neighbours[side as usize];
        (usize::from(neighbour) < self.area.screens.len()).then_some((neighbour, across))
    }

    fn property(&self, (screen, place): Block) -> u8 {
        let block = self.area.screens[usize::from(screen)].blocks[usize::from(place)];
        self.area.properties[usize::from(block)] & 0x0F
    }

    fn is_solid(&self, block: Block) -> bool {
        self.data.tables.get(SOLID_PROPERTIES, self.property(block)) != 0
    }

    fn has_room(&self, feet @ (screen, place): Block) -> bool {
        let gives_way =
            |block| !self.is_solid(block) || matches!(self.property(block), CRUMBLING | PUSHABLE);
        gives_way(feet) && (place < 16 || gives_way((screen, place - 16)))
    }

    fn holds_him(&self, feet: Block) -> bool {
        let is_ladder = |block| matches!(self.property(block), LADDER | LADDER_PASSAGE);
        let below = self.beside(feet, Side::Bottom);
        below.is_some_and(|below| self.is_solid(below) || is_ladder(below))
            || is_ladder(feet)
            || self.beside(feet, Side::Top).is_some_and(is_ladder)
    }
}
