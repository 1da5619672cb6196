//! A kind of sprite, watched alone on a screen where it lives.

use crate::timing::{self, Sequence};
use faxsprite_engine::data::tables::SIZES;
use faxsprite_engine::data::{Category, Placement, ScreenId};
use faxsprite_engine::isa::Behaviour;
use faxsprite_engine::ram::layout::{ID, NONE, SCREEN_EVENT, SIZE};
use faxsprite_engine::{Event, Ram, Slot};
use faxsprite_picture::{Camera, Gif};
use faxsprite_play::{Change, Edit, Facing, Game, HeroSetup, Recording, SpriteSetup};
use std::collections::BTreeSet;

/// Long enough for the slowest boss to go through all its phases.
const WATCHED_FRAMES: u32 = 900;
const FILMED_FRAMES: u32 = 480;
/// Where a kind that no screen places is put.
const MID_AIR: (u8, u8) = (176, 96);
/// How far from it the hero is put, to draw an attack.
const CLOSE: u8 = 20;
/// So that no touch hurts the hero, or ends a shot.
const FULL_OINTMENT: u8 = 127;

pub struct Specimen {
    pub id: u8,
    pub name: String,
    pub homes: Vec<(ScreenId, Placement)>,
    pub behaviours: Vec<&'static Behaviour>,
    pub sequences: Vec<Sequence>,
    /// The kinds that its script can make, and those that it was seen to.
    pub makes: BTreeSet<u8>,
    /// Its size class, once its behaviour has set it.
    pub size: u8,
    /// A GIF, for a monster or a boss that shows.
    pub film: Option<Vec<u8>>,
}

impl Specimen {
    pub fn observe(game: &Game, id: u8) -> Specimen {
        let data = game.data();
        let placed = |screen| {
            let placements = data.screen_at(screen).into_iter().flat_map(|it| &it.placements);
            placements.filter(move |it| it.id == id).map(move |&it| (screen, it))
        };
        let mut specimen = Specimen {
            id,
            name: game.sprite_name(id).into_owned(),
            homes: game.screens().flat_map(placed).collect(),
            behaviours: faxsprite_script::behaviours_in_script(&data.tables, id),
            sequences: Vec::new(),
            makes: faxsprite_script::made_in_script(&data.tables, id).map(|(id, _)| id).collect(),
            size: data.tables.get(SIZES, id),
            film: None,
        };
        let is_filmed = matches!(data.category(id), Some(Category::Monster | Category::Boss));
        let mut recording = specimen.recording();
        let at_ease = specimen.watch(game, &recording, is_filmed);

        let (start, sprite) = (&mut recording.start, specimen.place());
        let (x, y) = (Some(sprite.0.saturating_sub(CLOSE)), Some(sprite.1));
        start.hero = HeroSetup { x, y, facing: Some(Facing::Right), ..start.hero };
        start.sprites_only = true;
        let provoked = specimen.watch(game, &recording, false);

        specimen.size = at_ease.first().map_or(specimen.size, |ram| ram[SIZE.of(Slot::FIRST)]);
        specimen.sequences = timing::sequences(data, &[at_ease, provoked]);
        specimen.film.take_if(|_| specimen.sequences.is_empty());
        specimen
    }

    /// The name of one of its files, without the folder.
    pub fn file_name(&self, extension: &str) -> String {
        let plain = self.name.replace(|letter: char| !letter.is_ascii_alphanumeric(), "-");
        format!("{:03}-{plain}.{extension}", self.id)
    }

    pub fn path(&self, extension: &str) -> String {
        format!("sprites/{}", self.file_name(extension))
    }

    fn place(&self) -> (u8, u8) {
        self.homes.first().map_or(MID_AIR, |(_, placed)| (placed.x, placed.y))
    }

    fn recording(&self) -> Recording {
        let (home, mut recording) = (self.homes.first(), Recording::default());
        let (x, y) = self.place();
        recording.start.screen = home.map(|(screen, _)| screen.to_string());
        recording.start.clear_sprites = true;
        recording.start.sprites = vec![SpriteSetup::new(self.id.to_string(), x, y)];
        recording.start.hero.ointment = Some(FULL_OINTMENT);
        // A boss's room would end the ointment.
        recording.edits.extend([Edit::new(0, Change::Write(SCREEN_EVENT, NONE))]);
        recording
    }

    /// Gives the state on each frame that it is there.
    fn watch(&mut self, game: &Game, recording: &Recording, is_filmed: bool) -> Vec<Ram> {
        let Ok(mut session) = recording.begin(game) else { return Vec::new() };
        let screen = session.screen();
        let (mut states, mut film) = (Vec::<Ram>::new(), None::<Gif<Vec<u8>>>);
        let mut camera = Camera::new(game.data());
        _ = recording.play_to(&mut session, WATCHED_FRAMES, |session| {
            if session.screen() != screen || session.ram()[ID.of(Slot::FIRST)] != self.id {
                return false;
            }
            states.push(session.ram().clone());
            for event in session.events() {
                if let &Event::Spawn { id, parent: Slot::FIRST, .. } = event {
                    self.makes.insert(id);
                }
            }
            if is_filmed && session.frame() <= FILMED_FRAMES {
                let image = camera.draw(session.ram(), session.loaded_graphics());
                match &mut film {
                    Some(film) => _ = film.push(&image),
                    None => film = Gif::new(Vec::new(), &image).ok(),
                }
            }
            true
        });
        if let Some(film) = film {
            self.film = film.finish().ok();
        }
        states
    }
}
