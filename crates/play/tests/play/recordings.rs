use crate::retail_rom;
use faxsprite_engine::ram::layout::{HERO_HEALTH, HERO_X, ID, PHASE, X};
use faxsprite_engine::{Buttons, Event, Ram, Sink, Slot, Step};
use faxsprite_play::{
    Change, Edit, EngineChoice, Game, Recording, Session, SpriteSetup, Start, Within,
};

fn slot(number: u8) -> Slot {
    Slot::new(number).unwrap()
}

fn inside(frame: u32, number: u8, step: u16, change: Change) -> Edit {
    Edit { frame, within: Some(Within { slot: slot(number), step }), change }
}

/// A slime in slot 7 that soon touches the hero, and a bat in slot 6.
fn fight() -> Recording {
    let sprites = vec![SpriteSetup::new("slime", 60, 160), SpriteSetup::new("bat", 200, 40)];
    let start = Start { screen: Some("arena".into()), sprites, ..Start::default() };
    Recording { start, ..Recording::default() }
}

fn at_frame(recording: &Recording, game: &Game, frame: u32) -> Session {
    let mut session = recording.begin(game).unwrap();
    _ = recording.play_to(&mut session, frame, |_| true);
    session
}

/// Each step of a frame, with the hero's health before it.
#[derive(Default)]
struct Healths(Vec<(Within, u8)>);

impl Sink for Healths {
    fn event(&mut self, _: Event) {}

    fn step(&mut self, step: Step, ram: &mut Ram) {
        let now = Within::before(step, self.0.last().map(|&(previous, _)| previous));
        self.0.push((now, ram[HERO_HEALTH]));
    }
}

#[test]
fn an_edit_inside_a_frame_is_made_there() {
    let (game, mut recording) = (Game::starter(), fight());
    let mut session = recording.begin(&game).unwrap();
    recording.play_to(&mut session, 600, |session| session.hero().health == 80).unwrap();
    let hit = session.frame();

    // Before the slime's turn it is undone by the hit, and after it, it stays.
    recording.edits.set(inside(hit - 1, 7, 0, Change::Write(HERO_HEALTH, 70)));
    assert!(at_frame(&recording, &game, hit).hero().health < 70);
    recording.edits.set(inside(hit - 1, 6, 1, Change::Write(HERO_HEALTH, 75)));
    assert_eq!(at_frame(&recording, &game, hit).hero().health, 75);

    let (mut session, mut seen) = (at_frame(&recording, &game, hit - 1), Healths::default());
    assert_eq!(session.hero().health, 80);
    recording.advance_watched(&mut session, &mut seen).unwrap();
    let first = seen.0.iter().find(|&&(_, health)| health == 75).unwrap().0;
    assert_eq!(first, Within { slot: slot(6), step: 1 });
}

#[test]
fn an_edit_whose_step_never_comes_is_still_made_in_its_frame() {
    for (number, step) in [(7, 900), (2, 0)] {
        let mut recording = fight();
        recording.edits.set(inside(3, number, step, Change::Spawn(SpriteSetup::new("bat", 9, 9))));
        let count = |frame| at_frame(&recording, &Game::starter(), frame).sprites().count();
        assert_eq!([count(3), count(4)], [2, 3]);
    }
}

#[test]
fn playing_on_gives_what_single_frames_give() {
    let mut random = fastrand::Rng::with_seed(3);
    let mut recording = fight();
    (0..40).for_each(|_| recording.buttons.push(Buttons(random.u8(..) & 0xC3), random.u32(1..6)));
    for _ in 0..60 {
        let (frame, change) = (random.u32(..150), Change::Write(X.of(slot(6)), random.u8(..)));
        let within = random.bool().then(|| Within { slot: slot(random.u8(5..8)), step: 0 });
        recording.edits.set(Edit { frame, within, change });
    }
    let mut single = recording.begin(&Game::starter()).unwrap();
    let mut stretched = single.clone();
    while single.frame() < 200 {
        let last = single.frame() + random.u32(1..20);
        let same = |session: &Session| {
            recording.advance(&mut single).unwrap();
            assert_eq!(session.state(), single.state());
            true
        };
        recording.play_to(&mut stretched, last, same).unwrap();
        assert_eq!(single.frame(), last);
    }
}

#[test]
fn a_cut_keeps_the_set_up_and_all_that_led_to_its_frame() {
    let mut recording = fight();
    recording.cut(0);
    [Buttons::RIGHT, Buttons::A, Buttons::A].into_iter().for_each(|held| recording.push(held));
    let write = |value| Change::Write(HERO_X, value);
    let edits = [Edit::new(2, write(1)), inside(2, 7, 0, write(2)), Edit::new(0, write(3))];
    edits.into_iter().chain([Edit::new(2, write(4))]).for_each(|edit| recording.edits.set(edit));
    let listed = |it: &Recording| Vec::from_iter(it.edits.iter().map(|it| it.change.to_string()));
    assert_eq!(listed(&recording), ["hero_x = 3", "hero_x = 4", "hero_x = 2"]);

    recording.cut(2);
    assert_eq!(listed(&recording), ["hero_x = 3", "hero_x = 4"]);
    assert_eq!((recording.length(), recording.buttons.to_string()), (2, "right 1, a 1".into()));
    recording.cut(0);
    assert_eq!((&recording.start, recording.length()), (&fight().start, 0));
    assert_eq!(recording.begin(&Game::starter()).unwrap().hero().x, 3);
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn both_engines_take_an_edit_inside_a_frame_alike() {
    let native = Game::from_rom(retail_rom()).unwrap();
    let original = native.with_engine(EngineChoice::Cpu).unwrap();
    let mut recording = Recording::default();
    recording.start.screen = Some("0:8".into());
    for (frame, step) in (0..90).zip([0, 1, 2].into_iter().cycle()) {
        recording.edits.set(inside(frame, 7, step, Change::Write(X.of(slot(7)), frame as u8 + 99)));
    }
    let sprite = |game, frame| {
        let session = at_frame(&recording, game, frame);
        [ID, X, PHASE].map(|column| session.ram()[column.of(slot(7))])
    };
    (0..90).for_each(|frame| assert_eq!(sprite(&native, frame), sprite(&original, frame)));
}
