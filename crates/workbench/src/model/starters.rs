//! The sprites that a run starts with, and which of them another start has in which slots.

use super::refit::native;
use super::set_up::recording_of;
use faxsprite_engine::Slot;
use faxsprite_play::{Game, Session, Start};

/// A sprite as a run starts.
pub(super) struct Starter {
    pub slot: Slot,
    pub name: String,
    pub id: u8,
    pub at: (u8, u8),
    pub health: u8,
}

pub(super) fn starters_in(start: &Session) -> Vec<Starter> {
    let sprites = start.sprites().map(|it| Starter {
        slot: it.slot,
        name: start.game().sprite_name(it.id).into(),
        id: it.id,
        at: (it.x, it.y),
        health: it.health,
    });
    sprites.collect()
}

/// The sprites that a start has, before any change is made to them.
pub(super) fn starters(start: &Start, game: &Game) -> Vec<Starter> {
    recording_of(start.clone()).begin(&native(game)).as_ref().map_or(Vec::new(), starters_in)
}

/// Those of its screen or dump alone.
pub(super) fn own_starters(start: &Start, game: &Game) -> Vec<Starter> {
    starters(&Start { sprites: Vec::new(), ..start.clone() }, game)
}

/// Each slot that has a counterpart in another start, with that.
pub(super) struct Moves(Vec<(Slot, Slot)>);

impl Moves {
    pub fn between(was: &[Starter], is: &[Starter]) -> Moves {
        let likenesses: [fn(&Starter, &Starter) -> bool; 4] = [
            |old, new| (old.id, old.at, old.slot) == (new.id, new.at, new.slot),
            |old, new| (old.id, old.at) == (new.id, new.at),
            |old, new| old.id == new.id,
            |old, new| old.name == new.name,
        ];
        let mut moves = Moves(Vec::new());
        for is_alike in likenesses {
            for old in was {
                let is_open = |new: &&Starter| {
                    moves.0.iter().all(|&(from, to)| from != old.slot && to != new.slot)
                };
                let new = is.iter().filter(is_open).find(|new| is_alike(old, new));
                moves.0.extend(new.map(|new| (old.slot, new.slot)));
            }
        }
        // Shots and drops take the free slots in their order.
        let free = |taken: &[Starter]| {
            Vec::from_iter(Slot::all().filter(|&slot| taken.iter().all(|it| it.slot != slot)))
        };
        moves.0.extend(free(was).into_iter().zip(free(is)));
        moves
    }

    pub fn of(&self, slot: Slot) -> Option<Slot> {
        self.0.iter().find(|&&(from, _)| from == slot).map(|&(_, to)| to)
    }
}
