//! Mesen's movies: a ZIP with settings, and a line for each frame with a field for each device.

use super::archive::Archive;
use super::checksum::Checksum;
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
        file.start_from(&archive.read(STATE)?).map_err(|cause| with_advice(&file, cause))?;
    } else if archive.has_one_starting("SaveState") {
        return Err(unreadable_start("it is one of Mesen 1"));
    } else if archive.has_one_starting("Battery") {
        return Err(BadValue::new("it starts from a saved game, which is not read"));
    }
    read_settings(&mut file);
    let checksum = file.value("PatchedRomSHA1").or(file.value("SHA1"));
    file.checksum = checksum.and_then(|it| hex::decode(it).ok()).and_then(Checksum::new);

    let (input, place) = (archive.read(INPUT)?, format!(" of its {INPUT}"));
    // Mesen 1 has an extra line for power-on, before the first frame.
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

/// Mesen 1 has the same settings, with no prefix.
fn setting<'a>(file: &'a MovieFile, prefix: &str, name: &str) -> Option<&'a str> {
    file.value(&format!("{prefix}{name}")).or(file.value(name))
}

fn read_settings(file: &mut MovieFile) {
    if file.value("Cheat").is_some() {
        file.sync_warnings.push("it was recorded with cheats, which are not applied".into());
    }
    for name in ["ExtraScanlinesBeforeNmi", "ExtraScanlinesAfterNmi"] {
        if setting(file, "nes.ppu", name).is_some_and(|lines| lines != "0") {
            let warning =
                format!("it was recorded overclocked (nes.ppu{name}), and is played without");
            file.sync_warnings.push(warning);
        }
    }
    let region = setting(file, "nes.", "region").unwrap_or("Auto").to_ascii_lowercase();
    if region == "dendy" {
        file.sync_warnings.push("it was recorded on a Dendy, and is played at PAL speed".into());
    }
    let (is_pal, follows_header) = (region == "pal" || region == "dendy", region == "auto");
    file.movie.power = Power { emulator: Emulator::Mesen, is_pal, follows_header, pattern: None };
    match setting(file, "nes.", "ramPowerOnState").filter(|_| file.movie.state.is_none()) {
        None | Some("AllZeros" | "0") => {}
        Some("AllOnes" | "255") => file.fill_ram("nes.ramPowerOnState", &[0xFF]),
        Some(_) => file.fill_ram("nes.ramPowerOnState", &[]),
    }
}

/// With a random power-on, Mesen saves a state even in a movie that is recorded from there.
fn with_advice(file: &MovieFile, mistake: BadValue) -> BadValue {
    let options = [
        ("nes.ramPowerOnState", "Random"),
        ("nes.randomizeMapperPowerOnState", "true"),
        ("nes.randomizeCpuPpuAlignment", "true"),
    ];
    let set = options.into_iter().filter(|&(key, value)| file.value(key) == Some(value));
    match set.map(|(key, _)| key).collect::<Vec<_>>().join(" and ") {
        names if names.is_empty() => mistake,
        names => mistake.help(format!(
            "Mesen saves one even at power-on if that is random: turn off the randomness of \
             {names} in its NES settings, and record it again"
        )),
    }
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
