//! The native engine as a stand-in for a hack's own code, which is many times slower.

use super::{Goal, Rules};
use faxsprite_engine::blocks::{place_at, property_at};
use faxsprite_engine::data::world::property::{LADDER, LADDER_PASSAGE};
use faxsprite_engine::ram::layout::*;
use faxsprite_engine::tuning;
use faxsprite_play::{Game, Session};

/// The quests without which the retail game's stone stays where it is.
const ALL_SPRINGS: u8 = 0b111;
/// The branch that has the pendant the wrong way round, and the opcode by which hacks mend it.
const PENDANT_BRANCH: u16 = 0x8879;
const BEQ: u8 = 0xF0;

/// Whether a hack seems to keep blows from knocking the hero off a ladder. That is why they replace
/// the speed of a knock-back with code.
pub fn clings_to_ladders(game: &Game) -> bool {
    let speed = tuning::Owner::named("hero").and_then(|it| it.tunable("knock_back_speed"));
    speed.is_some_and(|it| it.is_taken_over(&game.data().tables))
}

/// Runs a frame of a stand-in for such a hack, with a hero who is being knocked back.
#[cold]
pub fn cling<T>(session: &mut Session, step: impl FnOnce(&mut Session) -> T) -> T {
    let [x, fraction, y] = [HERO_X, HERO_X_FRACTION, HERO_Y].map(|it| session.ram()[it]);
    let behind =
        |down| property_at(session.ram(), place_at(x.wrapping_add(7), y.wrapping_add(down)));
    let is_at_ladder = [0, 31].into_iter().any(|it| matches!(behind(it), LADDER | LADDER_PASSAGE));
    let result = step(session);
    if is_at_ladder && is_stand_in(session.game()) && session.entered().is_none() {
        let ram = session.ram_mut();
        (ram[HERO_X], ram[HERO_X_FRACTION]) = (x, fraction);
        ram.put(HERO_AT_LADDER, true);
    }
    result
}

fn is_stand_in(game: &Game) -> bool {
    game.engine().cost() == 1 && !game.edited_routines().is_empty()
}

impl Rules<'_> {
    /// The console's state on an engine that has no waits, to plan on. A stand-in's hero is given
    /// what makes the retail rules treat him as the hack's do.
    pub(super) fn take_over(&self, game: &Game, console: &Session) -> Session {
        let mut session = Session::from_snapshot(game, console.snapshot());
        session.set_drawing(false);
        session.set_doors(console.has_doors() || console.game().engine().plays_whole_game());
        if !is_stand_in(game) {
            return session;
        }
        let ram = session.ram_mut();
        if self.means.pushes {
            ram[QUESTS] |= ALL_SPRINGS;
            ram.put(HAS_RING_OF_RUBY, true);
        }
        // The pendant itself is not there for a hero who seems to have it.
        let may_take_it = matches!(self.goal, Goal::Take(_) | Goal::Get { .. } | Goal::Until);
        if game.data().tables.at(PENDANT_BRANCH) == BEQ && !may_take_it {
            ram.put(HAS_PENDANT, !ram.is(HAS_PENDANT));
        }
        session
    }
}
