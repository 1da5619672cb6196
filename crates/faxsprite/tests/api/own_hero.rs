use crate::arena;
use faxsprite::*;

const STANDING: OwnHero = OwnHero::new(48, 144, Facing::Right);

/// Each event, with its frame.
fn fight(session: &mut Session, hero: &OwnHero, frames: u32) -> Vec<(u32, Event)> {
    let mut events = Vec::new();
    for _ in 0..frames {
        _ = session.step_sprites(hero, Buttons::NONE);
        events.extend(session.events().map(|event| (session.frame(), event)));
    }
    events
}

fn game_with(script: &str) -> Game {
    let mut game = Game::starter();
    game.add_scripts("test.basm", script).unwrap();
    game
}

fn still_slime() -> Game {
    game_with(".stats slime damage=30\n.entrypoint slime\nBehavior_Wait ticks=0\nEnd")
}

#[test]
fn he_is_hurt_again_after_a_second_and_dies() {
    let mut session = arena(&still_slime(), &[("slime", 50)]);
    let events = fight(&mut session, &STANDING, 200);
    let hits = events.iter().filter(|(_, event)| matches!(event, Event::HeroHit { .. }));
    assert_eq!(Vec::from_iter(hits.map(|&(frame, _)| frame)), [1, 61, 121]);
    assert_eq!((session.status(), session.frame()), (Err(Stop::HeroDied), 121));
    assert_eq!(session.events().count(), 0);
}

#[test]
fn his_knock_back_lasts_three_frames() {
    let mut session = arena(&still_slime(), &[("slime", 50)]);
    let knocked_back = [(); 5].map(|()| {
        fight(&mut session, &STANDING, 1);
        session.hero().knocked_back
    });
    assert_eq!(knocked_back, [true, true, true, false, false]);
}

#[test]
fn his_strike_does_the_damage_of_his_weapon() {
    let mut hero = STANDING;
    hero.strike = Some(Rect { x: 100, y: 160, width: 8, height: 8 });
    let [none, dagger, best] = ["none", "dagger", "dragon-slayer"].map(|weapon| {
        let mut session = arena(&still_slime(), &[("slime", 100)]);
        session.set_hero("weapon", weapon).unwrap();
        fight(&mut session, &hero, 1).into_iter().find_map(|(_, event)| match event {
            Event::SpriteHit { by: Attack::Weapon, damage, .. } => Some(damage),
            _ => None,
        })
    });
    assert!(none.is_some() && none == dagger && dagger < best);
}

#[test]
fn his_spell_hits_only_where_it_is() {
    let hits = [100, 200].map(|x| {
        let mut hero = STANDING;
        hero.spell = Some((x, 160));
        let events = fight(&mut arena(&still_slime(), &[("slime", 100)]), &hero, 1);
        events.iter().any(|(_, event)| matches!(event, Event::SpriteHit { by: Attack::Spell, .. }))
    });
    assert_eq!(hits, [true, false]);
}

#[test]
fn his_shield_stops_shots_from_the_front() {
    let game = game_with(
        ".entrypoint hexer\n@again:\nBehavior_Fall ticks=70\nAction ACTION_FACE_PLAYER_X\n\
         Action ACTION_CAST_MAGIC\nJump @again",
    );
    let [front, back] = [Facing::Right, Facing::Left].map(|facing| {
        let mut session = arena(&game, &[]);
        session.spawn(game.find_sprite("hexer").unwrap(), 192, 144).unwrap();
        session.set_hero("shield", "large").unwrap();
        let events = fight(&mut session, &OwnHero::new(64, 144, facing), 200);
        events.iter().any(|(_, event)| matches!(event, Event::ShieldBlock { .. }))
    });
    assert!(front && !back);
}

#[test]
fn his_hour_glass_runs_out() {
    let mut session = arena(&Game::starter(), &[("beetle", 200)]);
    session.set_hero("hour_glass", 1).unwrap();
    fight(&mut session, &STANDING, 60);
    assert_eq!(session.sprite(7).unwrap().x, 200);
    fight(&mut session, &STANDING, 20);
    assert_ne!(session.sprite(7).unwrap().x, 200);
}
