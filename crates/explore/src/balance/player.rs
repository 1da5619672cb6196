//! A model of a player. Several times a second he imagines a few simple moves against the sprites
//! as he expects them, and starts the best, a little late.

use super::paths::Paths;
use super::sight::{Area, Sight, Threat};
use fastrand::Rng;
use faxsprite_engine::ram::layout::*;
use faxsprite_engine::{
    Buttons, Engine, Event, GameData, Mode, Native, Ram, Sink, Slot, hitbox, screen,
};
use faxsprite_play::Session;

/// How far ahead he imagines: a whole jump.
const HORIZON: u32 = 36;
/// A step is this long, and a walk lasts to the horizon.
const STEP: u32 = 6;
/// What he gives for an outcome, in pixels of the way to the monster.
const HIT: i32 = 400;
const HURT: i32 = 700;
const OFF_THE_SCREEN: i32 = 5000;
/// After this many frames with no hit, he fears being hurt only half as much.
const PATIENCE: i32 = 300;
/// The room that he likes to leave between himself and a sprite.
const MARGIN: i32 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Skill {
    pub name: &'static str,
    /// How many frames late he sees the sprites.
    pub delay: u32,
    /// By up to how many frames a move comes later than he meant it.
    pub slip: u32,
    /// The frames from one choice to the next.
    pub pace: u32,
}

impl Skill {
    pub const ALL: [Skill; 3] = [
        Skill { name: "casual", delay: 24, slip: 6, pace: 14 },
        Skill { name: "practised", delay: 16, slip: 3, pace: 9 },
        Skill { name: "expert", delay: 10, slip: 1, pace: 3 },
    ];
}

#[derive(Clone, Copy, Default)]
struct Move {
    way: Buttons,
    /// For how many frames he holds that.
    frames: u32,
    jumps: bool,
    /// The frame on which he attacks, and with which buttons.
    attack: Option<(u32, Buttons)>,
}

impl Move {
    /// Its first frame has no button but the way, so that the others count as newly pressed.
    fn buttons(self, frame: u32) -> Buttons {
        let when = |is_due: bool, buttons: Buttons| if is_due { buttons } else { Buttons::NONE };
        let (due, attack) = self.attack.unwrap_or((0, Buttons::NONE));
        when(frame < self.frames, self.way)
            | when(self.jumps && frame == 1, Buttons::A)
            | when(frame == due, attack)
    }

    fn all(has_spell: bool) -> Vec<Move> {
        let mut moves = Vec::new();
        let strike = |frame| Some((frame, Buttons::B));
        for way in [Buttons::NONE, Buttons::LEFT, Buttons::RIGHT] {
            let step = Move { way, frames: STEP, ..Move::default() };
            let walk = Move { frames: HORIZON, ..step };
            moves.extend([walk, Move { attack: strike(1), frames: 1, ..step }]);
            moves.extend([None, strike(6), strike(16)].map(|attack| Move {
                jumps: true,
                attack,
                ..walk
            }));
            if way != Buttons::NONE {
                moves.extend([step, Move { attack: strike(12), frames: 12, ..step }]);
            }
            if has_spell {
                moves.push(Move { attack: Some((1, Buttons::UP | Buttons::B)), frames: 1, ..step });
            }
        }
        moves.extend([Buttons::UP, Buttons::DOWN].map(|way| Move {
            way,
            frames: HORIZON,
            ..Move::default()
        }));
        moves
    }
}

pub struct Player {
    skill: Skill,
    luck: Rng,
    sight: Sight,
    paths: Paths,
    moves: Vec<Move>,
    /// The move under way, and its next frame.
    doing: (Move, u32),
    /// The move that he has chosen, and the frames until it starts.
    chosen: Option<(Move, u32)>,
    frames_to_choice: u32,
    frames_since_hit: i32,
}

impl Player {
    pub fn new(skill: Skill, luck: Rng, start: &Session) -> Player {
        Player {
            skill,
            luck,
            sight: Sight::new(skill.delay),
            paths: Paths::new(start),
            moves: Move::all(start.hero().spell.is_some()),
            doing: Default::default(),
            chosen: None,
            frames_to_choice: skill.delay,
            frames_since_hit: 0,
        }
    }

    /// Looks at the frame that has just run, and gives the buttons for the next.
    pub fn buttons(&mut self, session: &Session, foes: &[Slot]) -> Buttons {
        self.sight.watch(session);
        let has_hit = session.events().iter().any(|it| matches!(it, Event::SpriteHit { .. }));
        self.frames_since_hit = if has_hit { 0 } else { self.frames_since_hit + 1 };
        if self.frames_to_choice == 0 {
            self.frames_to_choice = self.skill.pace;
            self.chosen =
                self.choose(session, foes).map(|it| (it, self.luck.u32(..=self.skill.slip)));
        }
        self.frames_to_choice -= 1;
        match &mut self.chosen {
            Some((chosen, 0)) => (self.doing, self.chosen) = ((*chosen, 0), None),
            Some((_, wait)) => *wait -= 1,
            None => {}
        }
        self.doing.1 += 1;
        self.doing.0.buttons(self.doing.1 - 1)
    }

    /// A move that looks better than going on with the present one.
    fn choose(&mut self, session: &Session, foes: &[Slot]) -> Option<Move> {
        let (data, threats) = (session.game().data(), self.sight.threats());
        let mut alone = session.ram().clone();
        screen::clear_sprites(&mut alone);
        let mut worth = |the_move: Move, first: u32| {
            let mut ram = alone.clone();
            let fear = HURT * PATIENCE / (PATIENCE + self.frames_since_hit);
            let outcome =
                imagine(&mut ram, data, &threats, fear, |frame| the_move.buttons(first + frame));
            let goals = threats.iter().filter(|threat| foes.contains(&threat.slot));
            let here = (ram[HERO_X], ram[HERO_Y]);
            let way = goals.map(|goal| self.paths.distance(here, goal.target(0))).min();
            // A little whim gets him out of a rut.
            outcome - way.unwrap_or(0).min(1000) as i32 + self.luck.i32(0..8)
        };
        let going_on = (worth(self.doing.0, self.doing.1), None);
        let others = self.moves.iter().map(|&the_move| (worth(the_move, 0), Some(the_move)));
        others.fold(going_on, |best, other| if other.0 > best.0 { other } else { best }).1
    }
}

/// Plays the hero alone, and gives what his hits are worth, less what hurts him. Both count the more
/// the sooner they come.
fn imagine(
    ram: &mut Ram,
    data: &GameData,
    threats: &[Threat],
    fear: i32,
    buttons: impl Fn(u32) -> Buttons,
) -> i32 {
    let mode = Mode { drawing: false, ..Mode::WHOLE_FRAME };
    let (mut gain, mut loss, mut leaves) = (0, 0, Leaves(false));
    // A monster that has been hit is pushed away.
    let mut struck = None;
    for frame in 0..HORIZON {
        screen::next_frame(ram, buttons(frame));
        if Native.run(mode, data, ram, &mut leaves).is_err() || leaves.0 {
            return -OFF_THE_SCREEN;
        }
        let soon = |worth: i32| worth * (2 * HORIZON - frame) as i32 / (2 * HORIZON) as i32;
        let attacks = [hitbox::weapon(ram), hitbox::spell(ram, data)].map(|it| it.map(Area::of));
        let hero = Area::of(hitbox::hero(ram, data));
        for threat in threats {
            let hits = |attack: &Area| attack.gap(threat.target(frame + 1)) < 0;
            if gain == 0 && loss == 0 && !threat.is_shot && attacks.iter().flatten().any(hits) {
                (gain, struck) = (soon(HIT), Some(threat.slot));
            }
            // He is the less sure of a monster, the further he looks ahead.
            let margin = MARGIN + if threat.is_shot { 0 } else { frame as i32 / 4 };
            if ram[INVULNERABLE] == 0 && hero.gap(threat.body(frame + 1)) < margin {
                loss = loss.max(soon(if struck == Some(threat.slot) { fear / 3 } else { fear }));
            }
        }
    }
    gain - loss
}

struct Leaves(bool);

impl Sink for Leaves {
    fn event(&mut self, event: Event) {
        self.0 |= event.is_way() || matches!(event, Event::Edge { .. });
    }
}
