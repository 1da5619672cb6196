//! A guard blocks the game only if its kill was tried and failed, and what it guards is needed.

use super::{as_placed, hack, sweep_and_replay};
use faxsprite_engine::data::tables::{GLOVE_BONUSES, SPELL_DAMAGES, WEAPON_DAMAGES};
use faxsprite_explore::sweep::{Kill, Kind, Prize, Report, Sweep};
use faxsprite_formats::Scene;
use faxsprite_play::Game;

const STILL: &str = "Behavior_Wait ticks=0\nEnd";
const PACING: &str = "Behavior_MoveXY ticks=0 speed=1 speed_y=0\nEnd";
const ON_THE_FLOOR: u8 = 136;
const IN_THE_SKY: u8 = 16;
const PENDANT: Option<Prize> = Some(Prize::Needed("pendant"));

/// The arena, with an item that waits for the owl king's death. The lodge's door leads there, and
/// the roost has no pendant, which the pack's quest needs.
fn guarded(item: &str, y: u8, script: &str) -> Game {
    let script =
        format!(".entrypoint owl-king\n{script}\n.entrypoint {item}\nBehavior_ItemPendant\nEnd");
    hack("arena", &[("owl-king", 160, y), (item, 96, 160)], &script).with_changes(|data| {
        let area = &mut data.areas[0];
        area.doors[0].to.as_mut().unwrap().screen = 1;
        area.screens[6].placements.truncate(1);
    })
}

fn with_blunt_weapons(game: &Game) -> Game {
    game.with_changes(|data| {
        data.tables.bytes_mut(WEAPON_DAMAGES).fill(0);
        data.tables.bytes_mut(GLOVE_BONUSES).fill(0);
    })
}

fn with_no_way_to_hurt(game: &Game) -> Game {
    with_blunt_weapons(game).with_changes(|data| data.tables.bytes_mut(SPELL_DAMAGES).fill(0))
}

fn verdicts(game: &Game) -> Vec<(Kind, Option<Prize>, Option<Kill>, bool)> {
    let outcome = sweep_and_replay(&as_placed(game, "arena"), game);
    outcome.findings.iter().map(|it| (it.kind, it.guards, it.kill, it.blocking)).collect()
}

#[test]
fn a_still_guard_that_can_be_killed_blocks_nothing() {
    let game = guarded("pendant", ON_THE_FLOOR, STILL);
    assert_eq!(verdicts(&game), [(Kind::NeverMoves, PENDANT, Some(Kill::OnFoot), false)]);
    let by_spell = (Kind::NeverMoves, PENDANT, Some(Kill::WithSpell(0)), false);
    assert_eq!(verdicts(&with_blunt_weapons(&game)), [by_spell]);
}

#[test]
fn a_guard_that_the_wing_boots_get_to_blocks_nothing() {
    let game = guarded("pendant", IN_THE_SKY, PACING);
    assert_eq!(verdicts(&game), [(Kind::OutOfReach, PENDANT, Some(Kill::WithItems), false)]);
}

#[test]
fn a_guard_that_nothing_kills_blocks_only_what_is_needed() {
    let game = with_no_way_to_hurt(&guarded("pendant", ON_THE_FLOOR, STILL));
    assert_eq!(verdicts(&game), [(Kind::NeverMoves, PENDANT, Some(Kill::Failed), true)]);

    let item = |name| Some(Prize::Item(game.find_sprite(name).unwrap()));
    let spared = |name| [(Kind::NeverMoves, item(name), Some(Kill::NotOnFoot), false)];
    let potion = with_no_way_to_hurt(&guarded("red-potion", ON_THE_FLOOR, STILL));
    assert_eq!(verdicts(&potion), spared("red-potion"));

    let with_another = game.with_changes(|data| {
        let screens = &mut data.areas[0].screens;
        screens[2].placements = screens[1].placements[1..].to_vec();
    });
    assert_eq!(verdicts(&with_another), spared("pendant"));
}

#[test]
fn the_ending_waits_for_every_monster_and_the_boss_music_for_nothing_needed() {
    let game = with_no_way_to_hurt(&guarded("red-potion", IN_THE_SKY, PACING));
    let with_event = |event| {
        game.with_changes(|data| {
            data.areas[0].screens[1].placements.truncate(1);
            data.areas[0].screens[1].event = event;
        })
    };
    assert_eq!(verdicts(&with_event(1)), [(Kind::OutOfReach, None, Some(Kill::NotOnFoot), false)]);
    let blocked = (Kind::OutOfReach, Some(Prize::Ending), Some(Kill::Failed), true);
    assert_eq!(verdicts(&with_event(2)), [blocked]);
}

#[test]
fn a_guard_that_comes_down_late_is_not_out_of_reach() {
    for waits in [5, 40] {
        let script = "Behavior_Wait ticks=250\n".repeat(waits) + "Behavior_Fall 0\n" + STILL;
        let game = guarded("pendant", IN_THE_SKY, &script);
        assert_eq!(verdicts(&game), [(Kind::NeverMoves, None, None, false)], "{waits}");
    }
}

#[test]
fn the_reports_lead_with_what_blocks_and_end_with_what_was_not_tried() {
    let game = with_no_way_to_hurt(&guarded("pendant", ON_THE_FLOOR, STILL));
    let sweep = as_placed(&game, "arena");
    let (outcome, base) = (sweep.run(&game, &|| {}), &Scene::default());
    let report = Report { title: "", game: &game, base, sweep: &sweep, outcome: &outcome };
    let expected = "
Can make the game unplayable: 1 finding
  never_moves     owl-king at 160,136 on 0:1 (arena): does not move or attack in 600 frames; \
it guards the pendant; a search finds no kill with any spell, or with the wing boots

Also as placed: 0 findings

Not tried:
  whether the game can be finished: its ways, keys, shops and dialogues
  fights, deaths and drops, but for the kills that a finding names
  6 other screens with sprites
";
    assert!(report.to_string().ends_with(expected), "{report}");
    assert!(report.html().contains("<li>6 other screens with sprites</li>"));

    let mut json = Vec::new();
    report.write_json(&mut json).unwrap();
    let json: serde_json::Value = serde_json::from_slice(&json).unwrap();
    let (found, last) = (&json["findings"][0], &json["not_tried"][2]);
    let expected = ["pendant", "failed", "6 other screens with sprites"];
    assert_eq!([&found["guards"], &found["kill"], last], expected);
}

#[test]
fn a_boss_room_does_not_cut_the_runs_short() {
    let script = "Behavior_Wait ticks=250\n".repeat(8) + "@spin:\nJump @spin";
    let script = format!(".entrypoint owl-king\n{script}");
    let game = hack("arena", &[("owl-king", 48, 136), ("ghost", 96, 144)], &script);
    let game = game.with_changes(|data| data.areas[0].screens[1].event = 1);
    let sweep = Sweep { frames: 2100, ..as_placed(&game, "arena") };
    assert!(sweep_and_replay(&sweep, &game).is_blocked());
}
