//! A player's sense of the way across a screen: how far each block is from a place to strike from.

use super::sight::Area;
use faxsprite_engine::blocks::{self, BLOCK};
use faxsprite_engine::data::world::property;
use faxsprite_play::Session;

/// The rows in which the hero's head can be.
const ROWS: u8 = 12;
/// How many blocks a jump rises, and how many it crosses.
const JUMP_HEIGHT: u8 = 2;
const JUMP_LENGTH: u8 = 3;
/// What a pixel that he cannot get closer counts, against one of the way.
const OUT_OF_REACH: u32 = 4;

pub struct Paths {
    /// Between places of the block map for his head, in pixels.
    steps: Vec<(u8, u8, u32)>,
    standing: Vec<u8>,
    /// By the place of the goal.
    distances: Vec<Option<Box<[u32; 256]>>>,
}

impl Paths {
    pub fn new(session: &Session) -> Paths {
        let (ram, tables) = (session.ram(), &session.game().data().tables);
        let is_solid = |place: u8| blocks::is_solid(ram, tables, place);
        let is_ladder = |place: u8| blocks::property_at(ram, place) == property::LADDER;
        let fits = |place: u8| place < ROWS << 4 && !is_solid(place) && !is_solid(place + 16);
        let climbs = |place: u8| is_ladder(place) || is_ladder(place + 16);
        let stands = |place: u8| {
            fits(place) && (is_solid(place + 32) || is_ladder(place + 32) || climbs(place))
        };
        let beside = |place: u8, by: i8| {
            (place % 16).checked_add_signed(by).filter(|&x| x < 16).map(|x| place & 0xF0 | x)
        };

        let mut steps = Vec::new();
        for from in (0..ROWS << 4).filter(|&place| fits(place)) {
            let mut step = |to: u8, blocks: u8| steps.push((from, to, u32::from(blocks * BLOCK)));
            if fits(from + 16) {
                step(from + 16, 1);
            }
            let rises =
                (0..=JUMP_HEIGHT).map_while(|rise| Some((rise, from.checked_sub(rise << 4)?)));
            for (rise, top) in rises.take_while(|&(_, top)| stands(from) && fits(top)) {
                step(top, rise);
                for side in [-1, 1] {
                    let flight =
                        (1..=JUMP_LENGTH).map_while(|by| Some((by, beside(top, side * by as i8)?)));
                    flight.take_while(|&(_, to)| fits(to)).for_each(|(by, to)| step(to, rise + by));
                }
            }
        }
        let standing = (0..ROWS << 4).filter(|&place| stands(place)).collect();
        Paths { steps, standing, distances: vec![None; 256] }
    }

    /// About how many pixels the hero, at this corner of his, has to go to strike at a box.
    pub fn distance(&mut self, (x, y): (u8, u8), goal: Area) -> u32 {
        let middle = (goal.x + goal.width / 2 - 8).clamp(0, 255) as u8;
        let place = blocks::place_at(middle, (goal.y + goal.height - 24).clamp(0, 191) as u8);
        let Paths { steps, standing, distances } = self;
        let distances = distances[usize::from(place)].get_or_insert_with(|| {
            let mut distances = Box::new([u32::from(u16::MAX); 256]);
            for &from in standing.iter() {
                let blocks = (from % 16).abs_diff(place % 16) + (from >> 4).abs_diff(place >> 4);
                distances[usize::from(from)] = u32::from(blocks) * u32::from(BLOCK) * OUT_OF_REACH;
            }
            let mut is_settled = false;
            while !std::mem::replace(&mut is_settled, true) {
                for &(from, to, length) in steps.iter() {
                    let through = distances[usize::from(to)] + length;
                    is_settled &= through >= distances[usize::from(from)];
                    distances[usize::from(from)] = through.min(distances[usize::from(from)]);
                }
            }
            distances
        });
        // He is between up to four places, and can go by any of them.
        let corners = [(0, 0), (15, 0), (0, 15), (15, 15)].into_iter().map(|(right, down)| {
            let near = blocks::place_at(x.saturating_add(right), y.saturating_add(down));
            let apart = u32::from((near << 4).abs_diff(x)) + u32::from((near & 0xF0).abs_diff(y));
            distances[usize::from(near)] + apart / 2
        });
        corners.fold(u32::MAX, u32::min)
    }
}
