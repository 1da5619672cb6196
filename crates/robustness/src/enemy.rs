//! New enemies: a script and its sheet are built into a ROM and extracted again. Also the notes that
//! such a build leaves.

use crate::{Target, noise, prefixed, words_of};
use faxsprite_engine::GameData;
use faxsprite_engine::data::{Animation, tables::FIRST_FRAMES};
use faxsprite_picture::sheet::sprite_palettes;
use faxsprite_rom::{BANK_SIZE, Rom, sample};
use faxsprite_script::{Loader, NoIncludes, Options, assemble, extract_game};
use std::sync::LazyLock;

pub const TARGET: Target = Target { name: "enemy", run, seeds, words: || words_of(WORDS) };

const WORDS: &str = ".sprite .art .place .remove .stats .hitbox .entrypoint like= name= category= \
    boss health= size= drop=coin origin_x= origin_y= poses= dialogue= x= y= 0:0 0:1 \"a.png\" \
    Spawn Shoot sprite= Repeat times= OnHit addr= IHDR PLTE tRNS IDAT acTL \
    .animation Play walk frameTags direction pingpong reverse repeat duration -1 1e999";
const SCRIPT: &str = ".sprite 37 like=4 name=imp health=9 drop=coin 7\n.art imp \"a.png\"\n\
    .place 0:0 imp x=32 y=32\n";
/// Parts the script from its sheet.
const SHEET: u8 = 0x0C;
const PIXELS: u8 = 0;
const FILE: u8 = 1;
const NOTES: u8 = 2;
/// The second part is the JSON beside a plain sheet.
const TAGS: u8 = 3;
const JSON: &str = r#"{"frames": [{"frame": {"x": 0, "y": 0, "w": 16}, "duration": 90},
    {"frame": {"x": 16, "y": 0, "w": 16}, "duration": 40}], "meta": {"size": {"w": 32},
    "frameTags": [{"name": "walk", "from": 0, "to": 1, "direction": "pingpong", "repeat": "3"}]}}"#;
const WALKER: u8 = 4;

/// The sample image with the starter pack's scripts, and two kinds that have pictures.
pub(crate) static GAME: LazyLock<(Rom, GameData)> = LazyLock::new(|| {
    let rom = Rom::parse(sample::with_room(40)).unwrap();
    let (before, mut after) = (rom.data(), rom.data());
    let scripts = assemble("", faxsprite_starter::SCRIPTS, &mut NoIncludes, &Options::default());
    scripts.program.unwrap().apply(&mut after.tables);
    let walkers = usize::from(WALKER)..usize::from(WALKER) + 2;
    after.animations[..101].fill(Some(Animation::Invisible));
    after.animations[walkers.clone()].fill(Some(Animation::Walk));
    after.tables.bytes_mut(FIRST_FRAMES)[walkers].copy_from_slice(&[1, 3]);
    let rom = rom.encode(&before, &after).unwrap();
    let data = rom.data();
    (rom, data)
});

pub fn run(input: &[u8]) {
    let Some((&choice, bytes)) = input.split_first() else { return };
    if choice == NOTES {
        return read_notes(bytes);
    }
    let mut parts = bytes.splitn(2, |&byte| byte == SHEET);
    let text = String::from_utf8_lossy(parts.next().unwrap_or_default());
    let rest = parts.next().unwrap_or_default();
    let sheet = match choice {
        FILE => rest.to_vec(),
        TAGS => png_of(&[31, 15, 1, 2, 0]),
        _ => png_of(rest),
    };
    let mut files =
        |path: &str| Ok(if path.ends_with(".json") { rest.into() } else { sheet.clone() });
    let (rom, data) = &*GAME;
    let Ok(built) = build(rom, data, &text, &mut files) else { return };

    let data = built.data();
    let extracted = extract_game(&data, None, Some(""));
    let mut sheets = |path: &str| {
        let sheet = extracted.sheets.iter().find(|(name, _)| name == path);
        sheet.map(|(_, bytes)| bytes.clone()).ok_or_else(|| "no such file".into())
    };
    match build(&built, &data, &extracted.text, &mut sheets) {
        Ok(again) => assert!(again == built, "what was extracted changes its own ROM"),
        Err(said) => panic!("what was extracted does not build:\n{said}"),
    }
}

fn build(rom: &Rom, data: &GameData, text: &str, files: &mut dyn Loader) -> Result<Rom, String> {
    let options = Options { rom: Some(rom), allow_hazards: true, ..Options::over(data) };
    let assembly = assemble("enemy.basm", text, files, &options);
    let built = assembly.program.as_ref().map(|program| program.apply_to_rom(rom));
    built.ok_or_else(|| assembly.render(false))
}

/// A width and a height, and then pixels that repeat. Changes to a PNG itself rarely get past its
/// checksums.
fn png_of(bytes: &[u8]) -> Vec<u8> {
    let [width, height, dots @ ..] = bytes else { return Vec::new() };
    let [width, height] = [width, height].map(|&side| u32::from(side % 128) + 1);
    let palettes = sprite_palettes(&GAME.1, WALKER);
    let pixel = |dot: u8| match dot % 4 {
        _ if dot >= 0xF0 => [dot; 4],
        0 => [0; 4],
        colour => palettes[usize::from(dot / 64)][usize::from(colour - 1)].rgba(),
    };
    let dots = dots.iter().copied().chain([0]).cycle().take((width * height) as usize);
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Fastest);
    let pixels = Vec::from_iter(dots.flat_map(pixel));
    encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
    file
}

/// Lays notes, with a right checksum, at the end of the bank of the sprite lists.
fn read_notes(notes: &[u8]) {
    const BANK_11_ENDS: usize = 16 + 12 * BANK_SIZE;
    let notes = &notes[..notes.len().min(1000)];
    let (length, checksum) = (notes.len() as u16, crc32fast::hash(notes));
    let record = [b"faxsprite\x01", &length.to_le_bytes()[..], notes, &checksum.to_le_bytes()];
    let (record, mut file) = (record.concat(), GAME.0.file().to_vec());
    file[BANK_11_ENDS - record.len()..BANK_11_ENDS].copy_from_slice(&record);
    let rom = Rom::parse(file).unwrap();
    let data = rom.data();
    _ = build(&rom, &data, &extract_game(&data, None, None).text, &mut NoIncludes);
}

fn seeds() -> Vec<Vec<u8>> {
    let dots = noise(1, 40).into_iter().map(|dot| dot % 4);
    let pixels = Vec::from_iter([31, 15, 0].into_iter().chain(dots));
    let with = |text: &str, sheet: &[u8]| [text.as_bytes(), &[SHEET], sheet].concat();
    let more = ".hitbox imp x=1 width=9\n.entrypoint imp\n@a:\nBehavior_Wait 9\n\
        Spawn sprite=5 x=0 y=0\nJump @a\n";
    vec![
        prefixed(PIXELS, with(SCRIPT, &pixels)),
        prefixed(PIXELS, with(&format!("{SCRIPT}{more}"), &pixels)),
        prefixed(PIXELS, with(".art 5 \"a.png\" origin_x=3 origin_y=-2 poses=2\n", &pixels)),
        prefixed(FILE, with(SCRIPT, &png_of(&pixels))),
        prefixed(TAGS, with(&format!("{SCRIPT}.animation imp walk\n"), JSON.as_bytes())),
        prefixed(NOTES, b"K\x25\x04\x03impS\x25A\x25P\0\0\x25\x20\x20\0R\0\0\x04\x10\x10\0"),
    ]
}
