//! Mesen's movies: a ZIP with settings, and a line for each frame with a field for each device.

use super::archive::Archive;
use super::checksum::{Checksum, from_hex};
use super::{MovieFile, PAD, bad_line, is_held, short, switch_of, text_of, unreadable_start};
use faxsprite_engine::Buttons;
use faxsprite_play::{BadValue, Emulator, Power, Switch};

pub(super) const INPUT: &str = "Input.txt";
const SETTINGS: &str = "GameSettings.txt";
const STATE: &str = "SaveState.mss";

pub(super) fn read(archive: &mut Archive<'_>) -> Result<MovieFile, BadValue> {
    let mut file = MovieFile::default();
    text_of(&archive.read(SETTINGS)?).lines().try_for_each(|line| file.add_to_header(line))?;
    if let Some(console) = file.value("emu.consoleType").filter(|&console| console != "Nes") {
        return Err(BadValue::new(format!("it is a movie for the {}", short(console))));
    }
    if archive.has(STATE) {
        file.start_from(&archive.read(STATE)?)?;
    } else if archive.has_one_starting("SaveState") {
        return Err(unreadable_start("it is one of Mesen 1"));
    } else if archive.has_one_starting("Battery") {
        return Err(BadValue::new("it starts from a saved game, which is not read"));
    }
    if file.value("Cheat").is_some() {
        file.doubts.push("it was recorded with cheats, which are not applied".into());
    }
    let region = file.value("nes.region").or(file.value("Region"));
    let is_pal = region.is_some_and(|region| region.eq_ignore_ascii_case("PAL"));
    file.movie.power = Power { emulator: Emulator::Mesen, is_pal };
    let checksum = file.value("PatchedRomSHA1").or(file.value("SHA1"));
    file.checksum = checksum.and_then(from_hex).and_then(Checksum::new);

    let (input, place) = (archive.read(INPUT)?, format!(" of its {INPUT}"));
    // Mesen 1 has a line for the moment of switching on, before the first frame.
    let is_mesen_1 = file.value("MovieFormatVersion") == Some("1");
    for (index, line) in text_of(&input).lines().enumerate().skip(is_mesen_1.into()) {
        if !line.trim().is_empty() {
            let wanted = || bad_line(&place, index, line, "a frame such as `|..|...R...A`");
            let (held, switch) = frame_of(line).ok_or_else(wanted)?;
            file.push(held, switch)?;
        }
    }
    Ok(file)
}

fn frame_of(line: &str) -> Option<([Buttons; 2], Option<Switch>)> {
    let (mut held, mut pads, mut switch) = ([Buttons::NONE; 2], 0, None);
    for field in line.trim().strip_prefix('|')?.split('|') {
        match *field.as_bytes() {
            [] => {}
            [reset, power] => switch = switch_of(is_held(reset.into()), is_held(power.into())),
            // A Famicom's second controller also has a microphone.
            _ if matches!(field.len(), 8 | 9) => {
                let pressed = field.chars().zip(PAD).filter(|&(mark, _)| is_held(mark));
                if let Some(held) = held.get_mut(pads) {
                    *held = pressed.fold(Buttons::NONE, |all, (_, (button, ..))| all | button);
                }
                pads += 1;
            }
            _ => return None,
        }
    }
    (pads > 0).then_some((held, switch))
}
