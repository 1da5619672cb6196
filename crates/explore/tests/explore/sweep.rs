mod guards;

use crate::{on_threads, replay};
use faxsprite_engine::data::Placement;
use faxsprite_engine::data::tables::TILE_COUNTS;
use faxsprite_engine::screen::SCREEN_TILE_ROOM;
use faxsprite_explore::sweep::{Gap, Kind, Outcome, Report, Sweep};
use faxsprite_formats::Scene;
use faxsprite_play::{Game, NoFiles, Script};

/// The starter pack with other sprites in one room, and with more scripts.
fn hack(room: &str, sprites: &[(&str, u8, u8)], script: &str) -> Game {
    let game = Game::starter();
    let place = |&(name, x, y)| Placement { id: game.find_sprite(name).unwrap(), x, y, value: 255 };
    let number = usize::from(game.find_screen(room).unwrap().number);
    let game = game.with_changes(|data| {
        data.areas[0].screens[number].placements = sprites.iter().map(place).collect()
    });
    if script.is_empty() {
        return game;
    }
    let mut settings = Script::inline("hack.basm", script);
    settings.allow_hazards = true;
    game.with_assembly(game.assemble(&settings, script, &mut NoFiles)).unwrap()
}

fn as_placed(game: &Game, room: &str) -> Sweep {
    Sweep {
        monsters: Vec::new(),
        screens: vec![game.find_screen(room).unwrap()],
        starts: 2,
        ..Sweep::of(game)
    }
}

/// Sweeps, and checks that each finding's scene shows it.
pub fn sweep_and_replay(sweep: &Sweep, game: &Game) -> Outcome {
    let outcome = sweep.run(game, &|| {});
    for found in &outcome.findings {
        let (session, failures) = replay(game, &found.scene(game, &Scene::default()));
        assert_eq!(failures, "", "{found:?}");
        if found.kind == Kind::TooManyTiles {
            assert_eq!(session.loaded_tiles(), found.amount);
        }
    }
    outcome
}

/// The kind and the placement of each finding.
fn findings(room: &str, sprites: &[(&str, u8, u8)], script: &str) -> Vec<(Kind, usize)> {
    let game = hack(room, sprites, script);
    let outcome = sweep_and_replay(&as_placed(&game, room), &game);
    outcome.findings.iter().map(|found| (found.kind, found.subject.placement)).collect()
}

#[test]
fn a_fault_is_laid_at_the_sprite_whose_script_has_it() {
    let script = ".entrypoint slime\nBehavior_Wait ticks=10\n@spin:\nJump @spin";
    let sprites = [("beetle", 128, 160), ("slime", 208, 160)];
    assert_eq!(findings("arena", &sprites, script), [(Kind::Fault, 1)]);

    let game = hack("arena", &sprites, script);
    let sweep =
        Sweep { monsters: vec![game.find_sprite("moth").unwrap()], ..as_placed(&game, "arena") };
    let outcome = sweep.run(&game, &|| {});
    assert_eq!(outcome.findings.len(), 1, "the moth is not to blame for its neighbour");
    assert!(outcome.findings[0].message(&game).ends_with("(hack.basm:4)"));
}

#[test]
fn a_shot_that_is_placed_has_no_picture() {
    let found = findings("arena", &[("slime", 208, 160), ("fireball", 128, 64)], "");
    assert_eq!(found, [(Kind::NoPicture, 1)]);
}

#[test]
fn a_wall_is_trouble_for_a_walker_and_none_for_a_ghost() {
    let sprites = [("beetle", 128, 176), ("ghost", 208, 176)];
    assert_eq!(findings("arena", &sprites, ""), [(Kind::InWall, 0)]);
}

#[test]
fn a_walker_over_a_pit_falls_out() {
    let game = hack("arena", &[("beetle", 128, 64)], "").with_changes(|data| {
        let blocks = &mut data.areas[0].screens[1].blocks;
        (11..16).for_each(|row| blocks.copy_within(6..11, row * 16 + 6));
    });
    let outcome = sweep_and_replay(&as_placed(&game, "arena"), &game);
    assert_eq!(
        outcome.findings.iter().map(|found| found.kind).collect::<Vec<_>>(),
        [Kind::FallsOut]
    );
}

#[test]
fn a_statue_never_moves_but_a_sleeper_a_spitter_and_an_item_are_fine() {
    let sprites =
        [("slime", 112, 160), ("bat", 208, 32), ("puffball", 192, 144), ("elixir", 144, 160)];
    let statue = ".entrypoint slime\nBehavior_Wait ticks=0\nEnd";
    assert_eq!(findings("arena", &sprites, statue), [(Kind::NeverMoves, 0)]);
}

#[test]
fn slots_run_out_by_a_long_list_or_by_spawning() {
    let crowd = [("spore", 208, 32); 9];
    assert_eq!(findings("arena", &crowd, ""), [(Kind::SlotsFull, 7), (Kind::SlotsFull, 8)]);
    let mut nest = [("elixir", 208, 160); 6];
    nest[2] = ("puffball", 160, 144);
    assert_eq!(findings("arena", &nest, ""), [(Kind::SlotsFull, 2)]);
}

#[test]
fn tiles_run_out_one_past_the_room() {
    for (tiles, expected) in
        [(SCREEN_TILE_ROOM / 2, None), (SCREEN_TILE_ROOM / 2 + 1, Some((1, 114)))]
    {
        let game = hack("arena", &[("beetle", 128, 160); 2], "");
        let beetle = usize::from(game.find_sprite("beetle").unwrap());
        let game =
            game.with_changes(|data| data.tables.bytes_mut(TILE_COUNTS)[beetle] = tiles as u8);
        let outcome = sweep_and_replay(&as_placed(&game, "arena"), &game);
        let found = outcome.findings.iter().map(|found| (found.subject.placement, found.amount));
        assert_eq!(found.collect::<Vec<_>>(), Vec::from_iter(expected));
    }
}

#[test]
fn entry_damage_counts_only_where_the_hero_can_come_in() {
    // He walks in from the cellar along the floor. The ledge above has a wall behind it.
    let sprites = [("beetle", 0, 160), ("beetle", 16, 80)];
    assert_eq!(findings("roost", &sprites, ""), [(Kind::EntryDamage, 0)]);
    // He climbs up from the ruins.
    let game = hack("roof", &[("spider", 208, 192)], "");
    let outcome = sweep_and_replay(&as_placed(&game, "roof"), &game);
    assert!(outcome.findings[0].message(&game).contains("enters from below"));
}

#[test]
fn a_baseline_hides_what_was_as_bad_before() {
    let sweep = |sprites: &[_]| {
        let game = hack("arena", sprites, "");
        let monsters = vec![game.find_sprite("slime").unwrap()];
        Sweep { monsters, ..as_placed(&game, "arena") }.run(&game, &|| {})
    };
    let before = sweep(&[("beetle", 128, 176), ("ghost", 208, 176)]);
    let mut after = sweep(&[("slime", 208, 176), ("beetle", 128, 176)]);
    after.subtract(&before);
    let left: Vec<_> =
        after.findings.iter().map(|found| (found.subject.x, found.subject.placed)).collect();
    assert_eq!((left, after.in_baseline), (vec![(208, true)], Some(2)));
}

#[test]
fn the_result_does_not_depend_on_the_threads_and_every_scene_replays() {
    let game = Game::starter();
    let sweep = Sweep { starts: 2, frames: 150, ..Sweep::of(&game) };
    let outcome = on_threads(1, || sweep_and_replay(&sweep, &game));
    assert!(outcome.findings.len() > 5);
    assert_eq!(outcome, on_threads(5, || sweep.run(&game, &|| {})));
}

#[test]
fn hostile_names_stay_text() {
    const HOSTILE: &str = "=1+1,\"</title><script>alert(1)</script>\u{1b}[2J\n'";
    let game = hack("arena", &[("beetle", 128, 176)], "");
    let beetle = usize::from(game.find_sprite("beetle").unwrap());
    let game = game.with_changes(|data| {
        data.sprite_names[beetle] = HOSTILE.into();
        data.areas[0].name = HOSTILE.into();
    });
    let sweep = Sweep { monsters: vec![4], ..as_placed(&game, "0:1") };
    let outcome = sweep_and_replay(&sweep, &game);
    let report = Report {
        title: HOSTILE,
        game: &game,
        base: &Scene::default(),
        sweep: &sweep,
        outcome: &outcome,
    };

    let html = report.html();
    assert!(!html.contains("<script") && html.contains("&lt;script&gt;"));
    assert!(html.contains("src=\"data:image/png;base64,") && !html.contains("http:"));
    assert!(!report.to_string().contains('\u{1b}'));

    let (mut json, mut table) = (Vec::new(), Vec::new());
    report.write_json(&mut json).unwrap();
    let json: serde_json::Value = serde_json::from_slice(&json).unwrap();
    assert_eq!([&json["game"], &json["findings"][0]["name"]], [HOSTILE; 2]);

    report.write_csv(&mut table).unwrap();
    let mut rows = csv::Reader::from_reader(&table[..]);
    let row: std::collections::BTreeMap<String, String> =
        rows.deserialize().next().unwrap().unwrap();
    assert_eq!(row["name"], format!("'{HOSTILE}"));
    let fields = json["findings"][0].as_object().unwrap();
    assert!(row.len() == fields.len() && row.keys().all(|column| fields.contains_key(column)));
}

#[test]
fn a_boss_that_is_stuck_or_out_of_reach_leads_the_summary() {
    let pacing = ".entrypoint owl-king\nBehavior_MoveXY ticks=0 speed=1 speed_y=0\nEnd";
    let statue = ".entrypoint owl-king\nBehavior_Wait ticks=0\nEnd";
    assert_eq!(findings("arena", &[("owl-king", 160, 136)], pacing), []);
    assert_eq!(findings("arena", &[("owl-king", 160, 16)], pacing), [(Kind::OutOfReach, 0)]);
    assert_eq!(findings("arena", &[("moth", 160, 16)], &pacing.replace("owl-king", "moth")), []);

    let game = hack("arena", &[("beetle", 128, 176), ("owl-king", 160, 136)], statue);
    let game = game.with_changes(|data| data.areas[0].screens[1].event = 1);
    let sweep = as_placed(&game, "arena");
    let mut outcome = sweep.run(&game, &|| {});
    let small = outcome.findings[0].clone();
    outcome.findings.splice(..0, vec![small; 20]);
    outcome.subtract(&Outcome::default());
    let base = &Scene::default();
    let summary = Report { title: "", game: &game, base, sweep: &sweep, outcome: &outcome };
    let expected = "
Stuck bosses and guards: 1 finding
  never_moves     owl-king at 160,136 on 0:1 (arena): does not move or attack in 600 frames
  Not blocking: each was killed, or guards nothing known to be needed.

Also as placed: 21 findings
  in_wall         21
  A report lists them.
";
    assert!(summary.to_string().contains(expected), "{summary}");
}

#[test]
fn a_screen_that_cannot_be_played_is_named() {
    let game = hack("arena", &[("beetle", 128, 160)], "");
    let sweep = as_placed(&game, "arena");
    let gaps = |game: &Game| Vec::from_iter(sweep.run(game, &|| {}).gaps.iter().map(|gap| gap.0));
    assert_eq!(gaps(&game), []);
    let shut = game.with_changes(|data| data.areas[0].screens[1].start = None);
    assert_eq!(gaps(&shut), [Gap::NoEntrance]);
    let broken = game.with_changes(|data| data.areas[0].screens[1].neighbours[0] = 99);
    assert_eq!(gaps(&broken), [Gap::DoesNotLoad]);
}
