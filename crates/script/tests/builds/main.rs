//! What a build changes, and what it must leave alone: in a clean game, and in one built before.

mod again;
mod expansion;
mod isolation;
#[path = "../script/made_up.rs"]
mod made_up;
mod pictures;
#[path = "../script/random.rs"]
mod random;
mod randumizer;
mod shots;
mod whole_hack;

use faxsprite_engine::GameData;
use faxsprite_picture::sheet::sprite_palettes;
use faxsprite_rom::Rom;
use faxsprite_script::{Assembly, Options, assemble, extract_game};

/// A script, and the sheets that it names.
#[derive(Default)]
struct File {
    text: String,
    sheets: Vec<(String, Vec<u8>)>,
}

impl File {
    fn new(text: &str) -> File {
        File { text: text.into(), sheets: Vec::new() }
    }

    fn with_sheet(text: &str, sheet: Vec<u8>) -> File {
        File { text: text.into(), sheets: vec![("a.png".into(), sheet)] }
    }

    fn extracted(rom: &Rom, only: Option<u8>) -> File {
        let extracted = extract_game(&rom.data(), only, None);
        File { text: extracted.text, sheets: extracted.sheets }
    }

    fn assemble(&self, game: &GameData, rom: Option<&Rom>) -> Assembly {
        let mut sheets = |path: &str| {
            self.sheets
                .iter()
                .find(|it| it.0 == path)
                .map(|it| it.1.clone())
                .ok_or("there is no such file".to_owned())
        };
        let options = Options { rom, allow_hazards: true, ..Options::over(game) };
        assemble("", &self.text, &mut sheets, &options)
    }

    #[track_caller]
    fn over(&self, game: &GameData) -> GameData {
        let (assembly, mut game) = (self.assemble(game, None), game.clone());
        assert!(!assembly.has_errors(), "{}", assembly.render(false));
        assembly.program.unwrap().apply_to_game(&mut game);
        game
    }

    #[track_caller]
    fn built_into(&self, rom: &Rom) -> Rom {
        let assembly = self.assemble(&rom.data(), Some(rom));
        assert!(!assembly.has_errors(), "{}", assembly.render(false));
        assembly.program.unwrap().apply_to_rom(rom)
    }
}

fn usa() -> Rom {
    Rom::parse(faxsprite_fixtures::usa_file()).unwrap()
}

fn made_up() -> Rom {
    made_up::made_up(40)
}

/// A sheet in a kind's first palette. `paint` gives a pixel's colour in it, from 1, or 0 for none.
fn sheet(
    game: &GameData,
    id: u8,
    (width, height): (usize, usize),
    mut paint: impl FnMut(usize, usize) -> usize,
) -> Vec<u8> {
    let [one, two, three] = sprite_palettes(game, id)[0].map(|colour| colour.rgba());
    let pixel = |at| [[0; 4], one, two, three][paint(at % width, at / width)];
    let (pixels, mut file) = (Vec::from_iter((0..width * height).flat_map(pixel)), Vec::new());
    let mut encoder = png::Encoder::new(&mut file, width as u32, height as u32);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
    file
}
