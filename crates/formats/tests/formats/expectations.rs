use crate::{HANGING, open};
use expect_test::expect;
use faxsprite_formats::Checker;

fn verdicts(body: &str, claims: &[&str]) -> String {
    let (mut scene, mut session) = open(body);
    scene.expectations = claims.iter().map(|claim| claim.parse().unwrap()).collect();
    let mut checker = Checker::new(&scene, &session);
    while session.frame() < scene.recording.length() && session.status().is_ok() {
        _ = scene.recording.advance(&mut session);
        checker.observe(&session);
    }
    let verdicts = checker.verdicts(&session).into_iter();
    verdicts
        .map(|it| format!("{} => {}\n", it.claim, it.failure.as_deref().unwrap_or("met")))
        .collect()
}

/// The slime walks left a pixel a frame, from x 100, at a hero who stands at x 48.
const WALKER: &str = r#"screen = "arena"
frames = 45
sprites = ["slime@100,160"]
scripts = { partial = true, text = ".entrypoint slime\n@a:\nBehavior_MoveX ticks=0 speed=1\nJump @a" }
"#;

#[test]
fn events_are_counted_in_their_window() {
    let claims = [
        "happens='hero_hit'",
        "happens='hero_hit', by=20",
        "happens='hero_hit', from=44",
        "happens='hero_hit', times=2",
        "happens='hero_hit', sprite='slime', slot=7, times=1",
        "happens='hero_hit', sprite='bat'",
        "never='hero_hit', by=20",
        "never='hero_hit'",
        "never='hero_hit', from=46",
        "never='fault'",
    ];
    expect![[r#"
        hero_hit happens => met
        hero_hit happens by frame 20 => it happens on frame 43
        hero_hit happens from frame 44 on => it happens on frame 43
        hero_hit happens 2 times => it happens 1 time: first on frame 43, slime (slot 7) hits the hero for 4
        slime in slot 7: hero_hit happens once => met
        bat: hero_hit happens => it does not happen in the run's 45 frames
        hero_hit never happens up to frame 20 => met
        hero_hit never happens => on frame 43, slime (slot 7) hits the hero for 4
        hero_hit never happens from frame 46 on => the run ends on frame 45
        fault never happens => met
    "#]].assert_eq(&verdicts(WALKER, &claims));
}

#[test]
fn states_are_held_on_every_frame() {
    let claims = [
        "always={y=160}",
        "always={x=[90,100]}, by=10",
        "always={x=[90,100]}, by=11",
        "always={y=160}, sprite='bat'",
        "happens={x=80, hero_health=80}",
        "happens={x=80}, by=19",
        "never={x=[0,60]}",
        "finally={x=55, count=1}",
        "finally={hero_health=80}",
        "finally={x=55}, slot=0",
        "finally={count=0}, sprite='bat'",
    ];
    expect![[r#"
        always y is 160 => met
        always x is 90 to 100 up to frame 10 => met
        always x is 90 to 100 up to frame 11 => on frame 11, x is 89 for slime (slot 7)
        bat: always y is 160 => there is never such a sprite
        at some point x is 80 and hero_health is 80 => met
        at some point x is 80 by frame 19 => it happens on frame 20
        never x is 0 to 60 => on frame 40, x is 60 for slime (slot 7)
        finally x is 55 and count is 1 => met
        finally hero_health is 80 => on the last frame, 45, hero_health is 76
        slot 0: finally x is 55 => there is no such sprite on the last frame, 45
        bat: finally count is 0 => met
    "#]]
    .assert_eq(&verdicts(WALKER, &claims));
}

#[test]
fn a_fault_is_an_event() {
    let claims =
        ["happens='fault', sprite='slime', by=11", "happens='fault', slot=3", "never='fault'"];
    expect![[r#"
        slime: fault happens by frame 11 => met
        slot 3: fault happens => it does not happen in the run's 11 frames
        fault never happens => on frame 11, slot 7 at $ADFA: the script loops without starting a behaviour, so the console hangs
    "#]].assert_eq(&verdicts(HANGING, &claims));
}

#[test]
fn frames_that_a_death_cuts_off_meet_no_claim() {
    let dying = format!("{WALKER}hero.health = 1");
    expect![[r#"
        spawn never happens => the hero dies on frame 43, which ends the run early
        always y is 160 up to frame 43 => met
    "#]]
    .assert_eq(&verdicts(&dying, &["never='spawn'", "always={y=160}, by=43"]));
    assert!(!verdicts(&dying, &["never='spawn'", "happens='hero_died'"]).contains("early"));
}
