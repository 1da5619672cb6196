//! The flags that override a scene, or make one from nothing.

use super::game_args::{Files, GameArgs, show};
use super::hero_args::HeroArgs;
use super::movies::MovieArgs;
use crate::hints::wording;
use crate::outputs::{self, Kind, real};
use anyhow::{Context, ensure};
use faxsprite_formats::{Expectation, MAX_SCENE_SIZE, Scene};
use faxsprite_play::{
    BadValue, Change, Edit, Inputs, Recording, Report, Session, SpriteSetup, StartState,
    parse_number,
};
use std::path::{Component, Path, PathBuf};

#[derive(clap::Args)]
#[command(next_help_heading = "Scene")]
pub struct SceneArgs {
    /// AREA:N, with the area's number or name [default: the first with a monster]
    #[arg(long, value_name = "AREA:N")]
    screen: Option<String>,

    /// How many frames to run, at 60 a second [default: those of the buttons, or 600]
    #[arg(long, value_name = "N", value_parser = number::<u32>)]
    frames: Option<u32>,

    /// Add a sprite, by name or number; repeat it to add more
    #[arg(long, value_name = "NAME@X,Y")]
    spawn: Vec<SpriteSetup>,

    /// Leave out the sprites of the screen and of the scene
    #[arg(long)]
    clear_sprites: bool,

    /// Buttons over time, as in "right 30, right+a 12, (b 2, wait 14) x5"
    #[arg(long, value_name = "STEPS")]
    buttons: Option<Inputs>,

    /// Run the sprites alone, with a hero who stays where he is put
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true", hide_possible_values = true)]
    sprites_only: Option<bool>,

    /// Go through doors and passages, even if the scene has them off
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true", hide_possible_values = true)]
    doors: Option<bool>,

    /// Only report doors and passages, and leave the hero where he is
    #[arg(long, conflicts_with = "doors")]
    no_doors: bool,

    /// The position in the random sequence, 0 to 255
    #[arg(long, value_name = "N", value_parser = number::<u8>)]
    random: Option<u8>,

    /// A room drawn as text, in place of the screen's blocks and sprites
    #[arg(long, value_name = "FILE")]
    room: Option<PathBuf>,

    /// Start from a dump of the 2 KiB of RAM, or a save state of FCEUX or Mesen 2, in place of a screen
    #[arg(long, value_name = "FILE", conflicts_with_all = ["screen", "room"])]
    ram: Option<PathBuf>,

    /// Set a RAM field at the start or after a frame, as in quests=3 or x[7]=40@120
    #[arg(long, value_name = "FIELD=N[@FRAME]", value_parser = setting)]
    set: Vec<Setting>,

    /// An expectation in place of the scene's, as in "happens='hero_hit', by=200"
    #[arg(long, value_name = "KEYS", value_parser = expectation)]
    pub expect: Vec<Expectation>,

    #[command(flatten)]
    movie: MovieArgs,

    #[command(flatten)]
    pub game: GameArgs,

    #[command(flatten)]
    hero: HeroArgs,
}

#[derive(Clone)]
struct Setting(Vec<Edit>);

impl SceneArgs {
    /// The scene in a file, or an empty one, with the flags laid over it, and its frame 0. With
    /// `None`, the reasons have been shown.
    pub fn open(
        &self,
        path: Option<&Path>,
        files: &mut Files,
    ) -> anyhow::Result<Option<(Scene, Session)>> {
        let mut report = Report::default();
        let scene = match path {
            Some(path) => files.read_scene(path, &mut report)?,
            None => Some(self.game.new_scene()),
        };
        let Some(mut scene) = scene else { return Ok(show(&report).map(|()| None)?) };
        self.override_in(&mut scene, files)?;
        let session = self.game.open(&scene, files, report)?;
        scene.made_on = files.made_on.clone();
        Ok(session.map(|session| (scene, session)))
    }

    fn override_in(&self, scene: &mut Scene, files: &mut Files) -> anyhow::Result<()> {
        self.game.override_in(scene);
        let Recording { start, buttons, edits, frames } = &mut scene.recording;
        self.hero.override_in(&mut start.hero)?;
        if let Some(screen) = &self.screen {
            (start.screen, start.room, start.ram) = (Some(screen.clone()), None, None);
        }
        if let Some(path) = &self.room {
            let room = faxsprite_script::decode(&files.read(path, MAX_SCENE_SIZE)?);
            let room = room.with_context(|| format!("cannot read {} as a room", path.display()))?;
            (start.room, start.ram) = (Some(room.replace("\r\n", "\n")), None);
        }
        if let Some(path) = &self.ram {
            (start.screen, start.room, start.ram) =
                (None, None, Some(StartState::File(path.display().to_string())));
        }
        self.movie.override_in(start)?;
        if self.clear_sprites {
            (start.clear_sprites, start.sprites) = (true, Vec::new());
        }
        if let Some(given) = &self.buttons {
            buttons.clone_from(given);
        }
        if !self.expect.is_empty() {
            scene.expectations.clone_from(&self.expect);
        }
        start.sprites.extend_from_slice(&self.spawn);
        edits.extend(self.set.iter().flat_map(|setting| setting.0.clone()));
        *frames = self.frames.or(*frames);
        start.random = self.random.or(start.random);
        start.sprites_only = self.sprites_only.unwrap_or(start.sprites_only);
        start.doors = self.doors.unwrap_or(start.doors && !self.no_doors);
        Ok(())
    }
}

/// Writes a scene, with the paths in it as seen from its new folder.
pub fn save_scene(scene: &Scene, path: &Path) -> anyhow::Result<()> {
    let mut scene = scene.clone();
    let folder = real(
        path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new(".")),
    );
    let scripts = scene.scripts.iter_mut().filter(|script| !script.name.is_empty());
    let dump = match &mut scene.recording.start.ram {
        Some(StartState::File(name)) => Some(name),
        Some(StartState::Movie(start)) => Some(&mut start.file),
        _ => None,
    };
    let relative = |name: &str| seen_from(&folder, &real(&faxsprite_files::shown_as(name)));
    let moved = |name: &str| relative(name).display().to_string().replace('\\', "/");
    for name in scripts.map(|script| &mut script.name).chain(&mut scene.patches).chain(dump) {
        ensure!(
            cfg!(windows) || !relative(name).to_string_lossy().contains('\\'),
            "cannot write {}: a scene takes a backslash for a slash, so rename {name}",
            path.display()
        );
        *name = moved(name);
    }
    scene.files = scene.files.into_iter().map(|(name, bytes)| (moved(&name), bytes)).collect();
    outputs::write(path, Kind::Scene, scene.to_string().as_bytes())
}

/// A path relative to a folder, unless the two are on different drives.
fn seen_from(folder: &Path, path: &Path) -> PathBuf {
    let shared =
        folder.components().zip(path.components()).take_while(|(one, other)| one == other).count();
    let up = folder.components().skip(shared).map(|_| Component::ParentDir);
    if shared == 0 { path.into() } else { up.chain(path.components().skip(shared)).collect() }
}

/// Reads `42`, `$2A` or `0x2A`.
pub fn number<T: TryFrom<u32>>(text: &str) -> Result<T, String> {
    let hex = ["$", "0x", "0X"].into_iter().find_map(|prefix| text.trim().strip_prefix(prefix));
    let (digits, radix) = hex.map_or((text.trim(), 10), |digits| (digits, 16));
    let is_number = !digits.is_empty() && digits.chars().all(|digit| digit.is_digit(radix));
    match parse_number(text).and_then(|number| T::try_from(number).ok()) {
        Some(number) => Ok(number),
        None if is_number => {
            let most = u32::MAX >> (32 - 8 * size_of::<T>().min(4));
            Err(format!("the number is too large; the most is {most}"))
        }
        None => Err("expected a whole number, such as 42, $2A or 0x2A".into()),
    }
}

fn expectation(text: &str) -> Result<Expectation, BadValue> {
    text.parse().map_err(|mistake: BadValue| mistake.worded(wording))
}

fn setting(text: &str) -> Result<Setting, String> {
    let (field, value) = text.split_once('=').ok_or("write FIELD=N, as in quests=3")?;
    let (numbers, frame) = value.split_once('@').unwrap_or((value, "0"));
    let frame = number(frame)?;
    let changes = Change::setting(field, &numbers.split(',').collect::<Vec<_>>());
    let changes = changes.map_err(|mistake| mistake.worded(wording).to_string())?;
    Ok(Setting(changes.into_iter().map(|change| Edit::new(frame, change)).collect()))
}
