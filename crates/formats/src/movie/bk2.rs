//! BizHawk's movies: a ZIP with a header, and a log whose first line names its columns.

use super::archive::{Archive, pack};
use super::checksum::{Checksum, sha1};
use super::{MovieFile, PAD, bad_line, is_held, short, switch_of, text_of, unreadable_start};
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use faxsprite_engine::Buttons;
use faxsprite_play::{BadValue, Emulator, Movie, Power, Switch};
use faxsprite_rom::Rom;
use serde_json::Value;

pub(super) const INPUT: &str = "Input Log.txt";
const HEADER: &str = "Header.txt";
const SETTINGS: &str = "SyncSettings.json";
const CORE: &str = "NesHawk";
/// An upper bound: more columns than four controllers have.
const MOST_COLUMNS: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Column {
    Switch(Switch),
    /// With the controller's number from 0, and the button's letter.
    Button(usize, Buttons, char),
    Other,
}

pub(super) fn read(archive: &mut Archive<'_>) -> Result<MovieFile, BadValue> {
    let mut file = MovieFile::default();
    text_of(&archive.read(HEADER)?).lines().try_for_each(|line| file.add_to_header(line))?;
    if let Some(platform) = file.value("Platform").filter(|&platform| platform != "NES") {
        return Err(BadValue::new(format!("it is a movie for the {}", short(platform))));
    }
    if file.is_set("StartsFromSavestate") {
        return Err(unreadable_start("it is BizHawk's"));
    }
    if file.is_set("StartsFromSaveRam") {
        return Err(BadValue::new("it starts from a saved game, which is not read"));
    }
    if let Some(core) = file.value("Core").filter(|core| !core.eq_ignore_ascii_case(CORE)) {
        if core.to_lowercase().starts_with("sub") {
            return Err(BadValue::new("its lines are readings of the controller, and not frames")
                .help("record it on the NesHawk core"));
        }
        let warning = format!("it was recorded on {}, and is timed as on {CORE}", short(core));
        file.sync_warnings.push(warning);
    }
    let is_pal = file.is_set("PAL");
    file.movie.power = Power { emulator: Emulator::BizHawk, is_pal, ..Power::default() };
    let checksum = file.value("SHA1").or(file.value("MD5"));
    file.checksum = checksum
        .and_then(|text| hex::decode(text.rsplit(':').next()?).ok())
        .and_then(Checksum::new);
    for name in [SETTINGS, "Comments.txt", "Subtitles.txt"] {
        if archive.has(name) {
            file.members.push((name, archive.read(name)?));
        }
    }
    if archive.has(SETTINGS) {
        read_pattern(&mut file, &archive.read(SETTINGS)?);
    }

    let log = archive.read(INPUT)?;
    let (log, place) = (text_of(&log), format!(" of its {INPUT}"));
    let key = log.lines().find_map(|line| line.strip_prefix("LogKey:"));
    // A movie that was converted from another format has no key, or an empty one.
    file.columns = key.map(|key| key.trim().into()).filter(|key: &String| !key.is_empty());
    let key = file.columns.clone().unwrap_or_else(|| usual_key(true));
    let columns: Vec<_> = groups(&key).flatten().take(MOST_COLUMNS + 1).collect();
    if columns.len() > MOST_COLUMNS || !columns.contains(&Column::Button(0, Buttons::A, 'A')) {
        return Err(BadValue::new("its columns are not those of the console's controllers"));
    }
    // After a change of controllers, lines are longer or shorter than the key.
    let is_needed = |column: &Column| matches!(column, Column::Button(0, ..));
    let fewest = columns.iter().rposition(is_needed).map_or(0, |last| last + 1);
    for (index, line) in log.lines().enumerate().filter(|(_, line)| line.starts_with('|')) {
        let marks = line.trim_end().chars().filter(|&mark| mark != '|');
        if marks.clone().count() < fewest {
            let wanted = format!("a frame of {fewest} buttons");
            return Err(bad_line(&place, index, line, &wanted));
        }
        let (mut held, mut reset, mut power) = ([Buttons::NONE; 2], false, false);
        for (_, &column) in marks.zip(&columns).filter(|&(mark, _)| is_held(mark)) {
            match column {
                Column::Switch(Switch::Reset) => reset = true,
                Column::Switch(Switch::Power) => power = true,
                Column::Button(pad, button, _) => held[pad] |= button,
                Column::Other => {}
            }
        }
        file.push(held, switch_of(reset, power))?;
    }
    Ok(file)
}

/// Versions of BizHawk write the bytes as a list of numbers, or in Base64.
fn read_pattern(file: &mut MovieFile, settings: &[u8]) {
    const KEY: &str = "InitialWRamStatePattern";

    let settings: Value = serde_json::from_str(&text_of(settings)).unwrap_or_default();
    let bytes = match &settings["o"][KEY] {
        Value::Null => return,
        Value::String(text) => BASE64_STANDARD.decode(text).ok(),
        list => serde_json::from_value(list.clone()).ok(),
    };
    if bytes.as_ref().is_none_or(|bytes| !bytes.is_empty()) {
        file.fill_ram(KEY, &bytes.unwrap_or_default());
    }
}

fn groups(key: &str) -> impl Iterator<Item = impl Iterator<Item = Column>> {
    let groups = key.trim().split('#').filter(|group| !group.is_empty());
    groups.map(|group| group.split('|').filter(|name| !name.is_empty()).map(column))
}

fn column(name: &str) -> Column {
    let (pad, button) = match name.split_once(' ') {
        None if name == "Reset" => return Column::Switch(Switch::Reset),
        None if name == "Power" => return Column::Switch(Switch::Power),
        Some(("P1", button)) => (0, button),
        Some(("P2", button)) => (1, button),
        _ => return Column::Other,
    };
    let found = PAD.into_iter().find(|&(_, its, _)| its == button);
    found.map_or(Column::Other, |(button, _, letter)| Column::Button(pad, button, letter))
}

fn usual_key(has_second: bool) -> String {
    let pad = |number| PAD.map(|(_, name, _)| format!("P{number} {name}|")).concat();
    let second = if has_second { format!("#{}", pad(2)) } else { String::new() };
    format!("#Reset|Power|#{}{second}", pad(1))
}

pub(super) fn write(movie: &Movie, rom: &Rom, name: &str, source: Option<&MovieFile>) -> Vec<u8> {
    let has_second = !movie.buttons[1].is_idle();
    let usual = usual_key(has_second);
    let key = source.and_then(|source| source.columns.as_deref()).unwrap_or(&usual);
    let groups: Vec<Vec<_>> = groups(key).map(Iterator::collect).collect();
    let mut log = format!("[Input]\r\nLogKey:{key}\r\n");
    for ((held, _), next) in movie.lines().zip(2..) {
        // A switch acts after the frame of its line.
        let switch = movie.switch_at(next);
        for group in &groups {
            log.push('|');
            log.extend(group.iter().map(|&column| match column {
                Column::Switch(Switch::Reset) if switch == Some(Switch::Reset) => 'r',
                Column::Switch(Switch::Power) if switch == Some(Switch::Power) => 'P',
                Column::Button(pad, button, letter) if held[pad].any(button) => letter,
                _ => '.',
            }));
        }
        log.push_str("|\r\n");
    }
    log.push_str("[/Input]\r\n");

    let (checksum, is_pal) = (hex::encode_upper(sha1(rom.file())), movie.power.on(rom).is_pal);
    let mut header = vec![("MovieVersion", "BizHawk v2.0.0"), ("Platform", "NES"), ("Core", CORE)];
    if let Some(source) = source {
        header = source.header.iter().map(|(key, value)| (&**key, &**value)).collect();
    }
    // These keys describe the source movie and its ROM, and no longer apply.
    let is_stale = |key: &str| {
        ["GameName", "SHA1", "MD5", "PAL", "CycleCount"]
            .iter()
            .any(|it| it.eq_ignore_ascii_case(key))
    };
    header.retain(|(key, _)| !is_stale(key));
    header.extend([("GameName", name), ("SHA1", &checksum)]);
    header.extend(is_pal.then_some(("PAL", "1")));
    let header: String = header.iter().map(|(key, value)| format!("{key} {value}\r\n")).collect();

    let usual = [(SETTINGS, settings(has_second, is_pal).into_bytes())];
    let members = source.map_or(&usual[..], |source| &source.members);
    let members = members.iter().map(|(name, bytes)| (*name, bytes.as_slice()));
    pack([(HEADER, header.as_bytes()), (INPUT, log.as_bytes())].into_iter().chain(members))
}

fn settings(has_second: bool, is_pal: bool) -> String {
    let kind = "BizHawk.Emulation.Cores.Nintendo.NES.NES+NESSyncSettings, BizHawk.Emulation.Cores";
    let second = if has_second { "ControllerNES" } else { "UnpluggedNES" };
    let region = if is_pal { 2 } else { 0 };
    // The type has to come first.
    format!(
        "{{\"o\":{{\"$type\":\"{kind}\",\"BoardProperties\":{{}},\"RegionOverride\":{region},\
         \"Controls\":{{\"Famicom\":false,\"NesLeftPort\":\"ControllerNES\",\
         \"NesRightPort\":\"{second}\",\"FamicomExpPort\":\"UnpluggedFam\"}}}}}}\r\n"
    )
}
