//! A user who does anything in any order. After each action, nothing is lost, what runs is what is
//! shown, and the set-up has outlasted the take. `FAXSPRITE_ROUNDS` tries more users.

use crate::*;
use fastrand::Rng;
use faxsprite_play::{Start, Stop};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

const ACTIONS: usize = 50;

/// All that the user has made, apart from the frames in which they did nothing.
#[derive(Clone, Debug, PartialEq)]
struct Made {
    files: Vec<(FileKind, String)>,
    /// As hashes, so that a failure can be read.
    texts: Vec<u64>,
    allows_hazards: bool,
    is_on_console: bool,
    has_original: bool,
    start: Start,
    buttons: Vec<(Buttons, u32)>,
    edits: Vec<faxsprite_play::Edit>,
}

impl Made {
    fn of(bench: &Workbench) -> Made {
        let recording = bench.player.recording();
        let mut buttons = Vec::from_iter(recording.buttons.runs());
        buttons.pop_if(|(held, _)| *held == Buttons::NONE);
        let hasher = BuildHasherDefault::<DefaultHasher>::default();
        Made {
            files: bench.files().into_iter().map(|file| (file.kind, file.name)).collect(),
            texts: bench.documents().iter().map(|it| hasher.hash_one(it.text())).collect(),
            allows_hazards: bench.allows_hazards(),
            is_on_console: bench.player.is_on_console(),
            has_original: bench.has_original(),
            // A dump is fitted to the scripts anew with each edit.
            start: Start {
                ram: recording.start.ram.clone().filter(|_| !bench.has_set_up()),
                ..recording.start.clone()
            },
            buttons,
            edits: recording.edits.to_vec(),
        }
    }
}

/// Each with how often it is picked.
macro_rules! actions {
    ($($action:ident $weight:literal)*) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        enum Action { $($action),* }
        const WEIGHTS: &[(Action, usize)] = &[$((Action::$action, $weight)),*];
    };
}

actions! {
    Edit 3 Mistake 1 Hang 1 Mend 3 Hazards 1 Save 1 Revert 1 Reload 1 OtherTab 1 Undo 2 Redo 1
    OpenScript 1 OpenRom 2 OpenPatch 1 OpenExport 2 OpenMovie 1 Close 1 Starter 1 Paint 1 Repaint 1
    SwitchEngine 2 SwitchOn 1 FirstRecording 1 Pick 1 Gear 1 Add 1 AddDefined 2 Remove 2
    Define 2 Rename 2 Undefine 1 Unplace 1 Move 2 Select 2 Slide 2 Keep 2 RemoveInScript 1
    TakeBack 1 Play 3 Wait 1 Seek 1 Step 1 Write 2 Retry 1 Clear 1
}

use Action::*;

const MISTAKE: &str = "\nmistake\n";
const HANG: &str = "@hang:\nJump @hang\n";
const KIND: &str = "\n.sprite 37 like=4 name=kind";
const ART: &str = "\n.art 4 \"art.png\"";

struct User {
    tab: Tab,
    random: Rng,
    rom: Rom,
    exports: Vec<File>,
    /// What there was before each step that can be undone, and after each that can be redone.
    past: Vec<Made>,
    future: Vec<Made>,
}

impl User {
    /// A refusal is no failure, as long as it changes nothing.
    fn act(&mut self, action: Action) -> anyhow::Result<()> {
        let (bench, random) = (&mut self.tab.bench, &mut self.random);
        let (document, number) = (random.usize(..bench.documents().len()), random.u8(1..60));
        let text = bench.documents()[document].text().to_string();
        let held = [Buttons::LEFT, Buttons::RIGHT, Buttons::A, Buttons::B][random.usize(..4)];
        // The 6502 engine is slow, and the made-up ROM has no game to play.
        let frames = if bench.game().rom().is_some() { 1 } else { number.into() };
        let before_code =
            |new: &str| text.replacen("    Behavior_", &format!("{new}    Behavior_"), 1);
        let (top, sprites) = (bench.top_document(), bench.shown().sprites());
        let sprite = random.choice(Vec::from_iter(sprites.map(|it| (it.slot, it.id))));
        let key = sprite.and_then(|(slot, _)| bench.player.view().key(slot));
        let script = bench.documents()[top].text().to_string();
        match action {
            Define | AddDefined => {
                if action == Define && !script.contains(KIND) {
                    bench.set_text(top, &format!("{script}{KIND}\n"), "")?;
                } else {
                    bench.add_sprite(if script.contains(KIND) { 37 } else { 4 }, None)?;
                }
            }
            Rename => bench.set_text(top, &script.replace(KIND, &format!("{KIND}x")), "")?,
            Undefine => bench.set_text(top, &script.replace(KIND, "\n;"), "")?,
            Remove => key.map_or(Ok(()), |key| bench.remove_sprite(&key))?,
            Select => bench.player.selected = key,
            Keep => _ = key.map(|key| bench.place_in_script(&key)).transpose()?,
            RemoveInScript => _ = key.map(|key| bench.remove_in_script(&key)).transpose()?,
            TakeBack => {
                random.choice(bench.change_ids()).map_or(Ok(()), |it| bench.remove_change(&it))?
            }
            Slide => {
                let id = sprite.map_or(4, |(_, id)| id);
                let others = |bench: &Workbench| {
                    let data = bench.game().data();
                    Vec::from_iter((0..37).filter(|&it| it != id).map(|it| data.stats(it).ok()))
                };
                let before = others(bench);
                for health in [number, number + 1] {
                    let number = format!("health={health}");
                    bench.set(&setting(".stats", &id.to_string(), Some(id), &number))?;
                }
                assert_eq!(bench.game().data().stats(id).unwrap().health, number + 1);
                assert_eq!(others(bench), before, "a slider has changed another kind");
            }
            Paint if script.contains(ART) => {
                bench.set_text(top, &script.replace(ART, "\n;"), "")?
            }
            Paint => bench.set_text(top, &format!("{script}{ART}\n"), "")?,
            Repaint => bench.open(&[sheet("art.png", random.u8(1..3))])?,
            Unplace => {
                let screen = bench.shown().screen();
                let line = sprite.map(|(_, id)| format!("\n.remove {screen} {id}\n"));
                bench.set_text(top, &(script + &line.unwrap_or_default()), "")?
            }
            Edit => {
                bench.set_text(document, &before_code(&format!("Behavior_Wait {number}\n")), "")?
            }
            Mistake => bench.set_text(document, &(text + MISTAKE), "")?,
            Hang => bench.set_text(document, &before_code(HANG), "")?,
            Mend => bench.set_text(document, &text.replace(MISTAKE, "").replace(HANG, ""), "")?,
            Hazards => bench.allow_hazards(!bench.allows_hazards()),
            Save => {
                let saved = &bench.documents()[document];
                self.exports.push(file(saved.title(), saved.bytes()));
                bench.mark_saved(document, None);
            }
            Revert => bench.revert(document)?,
            Reload => self.tab.reload(),
            OtherTab => {
                self.tab.persist()?;
                let mut other = Tab::open(&self.tab.storage);
                other.bench.open_starter()?;
                other.bench.edit(0, "ticks=40", &format!("ticks=40 ; another tab's {number}"));
                other.persist()?;
                // A tab that has never had any work follows the other at its next reload.
                let watched = &mut self.tab.bench.player.breakpoints.bytes;
                watched.insert(0x0500 + watched.len() as u16);
                self.tab.persist()?;
                assert!(self.tab.earlier_with(&format!("another tab's {number}")).is_some());
            }
            OpenScript => {
                let script = WALKER.replace("slime", "4").replace("=10", "=PACE");
                let name = ["a.basm", "b.basm"][random.usize(..2)];
                let main = file(name, format!(".include \"pace.basm\"\n{script}"));
                bench.open(&[main, file("pace.basm", format!("define PACE {number}\n"))])?;
            }
            OpenRom => bench.open(&[file("hack.nes", self.rom.file())])?,
            OpenPatch => {
                let name = ["slow.ips", "slow2.ips", "other.ips"][random.usize(..3)];
                bench.open(&[file(name, patch(Format::Ips, number))])?;
            }
            OpenExport => bench.open(&Vec::from_iter(random.choice(&self.exports).cloned()))?,
            OpenMovie => {
                let name = ["a.fm2", "b.fm2"][random.usize(..2)];
                let buttons = format!("wait 2, a {}, start 1", number % 4 + 1);
                bench.open(&[file(name, movie(&buttons, &[u32::from(number % 8)]))])?;
            }
            SwitchEngine => bench.switch_engine()?,
            SwitchOn => bench.switch_on()?,
            FirstRecording => bench.return_to_original()?,
            Close => bench.close(&random.choice(bench.files()).unwrap())?,
            Starter => bench.open_starter()?,
            Pick => {
                bench.pick_screen(random.choice(Vec::from_iter(bench.game().screens())).unwrap())?
            }
            Gear => bench.set_gear(|gear| gear.weapon = Some(number % 4))?,
            Add => _ = bench.add_sprite([4, 6, 13][random.usize(..3)], None)?,
            Move => bench.move_to(key.as_ref().filter(|_| number > 9), number * 4, number)?,
            Play | Wait | Retry => {
                if action == Retry {
                    bench.player.seek(0);
                }
                bench.player.set_running(true);
                let held = if action == Wait { Buttons::NONE } else { held };
                bench.play(frames, held, &mut Budget::unlimited());
            }
            Seek => bench.player.seek(random.u32(..=bench.player.recording().length())),
            Step => bench.step_opcode(Buttons::NONE),
            Write => {
                let own = sprite.map_or(RANDOM_POSITION, |(slot, _)| HEALTH.of(slot));
                bench.write([HERO_HEALTH, own][random.usize(..2)], number)?
            }
            Clear => bench.cut(0),
            Undo => _ = bench.undo()?,
            Redo => _ = bench.redo()?,
        }
        Ok(())
    }

    fn act_and_check(&mut self, action: Action) {
        let bench = &self.tab.bench;
        let (before, steps, game) = (Made::of(bench), bench.undo_steps(), bench.game().clone());
        let (start, errors) = (bench.player.start().ram().clone(), bench.has_errors());
        let unsaved = bench.documents().iter().filter(|it| it.is_modified());
        let unsaved = Vec::from_iter(unsaved.map(|it| it.text().clone()));
        let selected = bench.player.selected.clone();
        let result = self.act(action);
        self.tab.bench.settle();
        let after = Made::of(&self.tab.bench);
        assert!(result.is_ok() || after == before, "a refusal has changed something");

        if matches!(
            action,
            Edit | Mistake | Hang | Mend | Rename | Undefine | Unplace | Slide | Paint | Repaint
        ) {
            let recordings = [&before, &after].map(|it| (&it.start, &it.buttons, &it.edits));
            assert_eq!(recordings[0], recordings[1], "an edit has rewritten the recording");
            assert_eq!(self.tab.bench.player.selected, selected);
        }

        self.check_history(action, before, after, steps);
        self.tab.persist().unwrap();
        if matches!(
            action,
            OpenScript | OpenRom | OpenPatch | OpenExport | Close | Starter | Revert
        ) {
            for text in unsaved {
                let stays = self.tab.bench.documents().iter().any(|it| *it.text() == text);
                assert!(stays || self.tab.earlier_with(&text).is_some(), "replaced edits are lost");
            }
        }
        let bench = &self.tab.bench;
        assert_eq!(bench.refusal(), None);
        if matches!(action, Save | Reload | OtherTab | Mistake) {
            assert!(bench.game().data() == game.data(), "another script runs");
            assert!(action == Mistake || bench.has_errors() == errors);
        }
        if matches!(action, Play | Wait | Retry | Seek | Step | Clear | Save | Reload | OtherTab) {
            assert_eq!(bench.player.start().ram(), &start, "the set-up has changed");
        }
        self.check_what_runs();
    }

    /// Each change is a step, and undo and redo give exactly what there was.
    fn check_history(&mut self, action: Action, before: Made, after: Made, steps: usize) {
        let new_steps = self.tab.bench.undo_steps().saturating_sub(steps);
        match action {
            Reload => assert!(after == before, "the reload has changed the work"),
            Undo | Redo => {
                let (from, to) = match action {
                    Undo => (&mut self.past, &mut self.future),
                    _ => (&mut self.future, &mut self.past),
                };
                let expected = from.pop().inspect(|_| to.push(before.clone()));
                assert_eq!(after, expected.unwrap_or(before));
            }
            _ if new_steps > 0 => {
                assert_eq!(new_steps, 1, "one action is several steps");
                self.past.push(before);
                self.future.clear();
            }
            // Playing on is part of the step that began the playing.
            Play | Retry => assert!(
                after
                    .buttons
                    .starts_with(&before.buttons[..before.buttons.len().saturating_sub(1)])
            ),
            _ => assert_eq!(after, before, "a change cannot be undone"),
        }
    }

    fn check_what_runs(&mut self) {
        let bench = &self.tab.bench;
        let (shown, status) = (bench.shown().ram(), bench.shown().status());
        let hangs =
            matches!(status, Err(Stop::Fault(fault)) if fault.cause.code() == "never_yields");
        assert!(!hangs || bench.allows_hazards(), "a forbidden hazard runs");
        assert!(status.is_ok() || !bench.player.is_running());

        // A starter pack that has only been watched is not kept.
        if self.tab.storage.keys().is_empty() {
            return;
        }
        // The same contents, in a page that has never seen how they came about.
        let mut twin = Tab::beside(&self.tab);
        assert_eq!(Made::of(&twin.bench), Made::of(bench));
        assert!(
            twin.bench.game().data() == bench.game().data(),
            "a reload would run other scripts"
        );
        assert_eq!(twin.bench.problems().len(), bench.problems().len());
        assert_eq!(state(&twin.bench.settle()), state(shown));
        if !bench.has_errors() {
            twin.bench.player.seek(u32::MAX);
            let alone = bench.replay_alone(Some(&self.rom));
            assert_eq!(
                (state(alone.ram()), alone.frame()),
                (state(&twin.bench.settle()), twin.bench.player.frame())
            );
            match self.random.u8(..8) {
                0 => self.exports.push(file("play.toml", bench.export(Export::Scene))),
                1 => self.exports.push(file("ram.bin", shown.0)),
                _ => {}
            }
        }
    }
}

#[test]
fn any_order_of_actions_keeps_the_rules() {
    let users = std::env::var("FAXSPRITE_ROUNDS").map_or(4, |rounds| rounds.parse().unwrap());
    let rom = Rom::parse(bootable_rom()).unwrap();
    let weighted =
        Vec::from_iter(WEIGHTS.iter().flat_map(|&(action, weight)| vec![action; weight]));
    for seed in 0..users {
        let (tab, random) = (Tab::first(), Rng::with_seed(seed));
        let (exports, past, future) = Default::default();
        let mut user = User { tab, random, rom: rom.clone(), exports, past, future };
        // Chance alone seldom gets as far as an added sprite of the user's own kind.
        let opening = if seed % 2 == 1 { &[Define, AddDefined, Rename][..] } else { &[] };
        for turn in 0..ACTIONS {
            let action = *opening.get(turn).or(user.random.choice(&weighted)).unwrap();
            println!("seed {seed}: {action:?}");
            user.act_and_check(action);
        }
    }
}
