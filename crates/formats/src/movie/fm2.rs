//! FCEUX's movies: `key value` lines, and then a line or a record for each frame.

use super::checksum::{Checksum, md5};
use super::{MovieFile, bad_line, is_held, switch_of, text_of, unreadable_start};
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use faxsprite_engine::Buttons;
use faxsprite_play::{BadValue, Movie, Power, Switch};
use faxsprite_rom::Rom;
use std::fmt::Write;

/// From the lowest bit of the game's own byte up. T is Start.
const LETTERS: &str = "RLDUTSBA";
const RESET: u32 = 1;
const POWER: u32 = 2;
const GAMEPAD: &str = "1";
const UNPLUGGED: &str = "0";

pub(super) fn read(bytes: &[u8]) -> Result<MovieFile, BadValue> {
    let (text, mut file) = (text_of(bytes), MovieFile::default());
    let is_input = |line: &str| line.trim_start().starts_with('|');
    let mut lines = text.lines().enumerate().peekable();
    while let Some((_, line)) = lines.next_if(|(_, line)| !is_input(line)) {
        file.add_to_header(line)?;
    }
    match file.value("version") {
        Some("3") => {}
        Some(other) if other.parse::<u32>().is_ok() && file.value("emuVersion").is_some() => {
            return Err(BadValue::new(format!("it is an FM2 of version {other}, and not of 3")));
        }
        _ => return Err(BadValue::new("it is no FM2, BK2 or MMO movie")),
    }
    let pads = pads_of(&file)?;
    file.movie.power = Power { is_pal: file.is_set("palFlag"), ..Power::default() };
    match file.value("RAMInitOption") {
        None | Some("0") => {}
        Some("1") => file.fill_ram("RAMInitOption", &[0xFF]),
        Some("2") => file.fill_ram("RAMInitOption", &[0]),
        Some(_) => file.fill_ram("RAMInitOption", &[]),
    }
    file.checksum = file.value("romChecksum").and_then(binary).and_then(Checksum::new);
    if let Some(state) = file.value("savestate") {
        file.start_from(&binary(state).ok_or_else(|| unreadable_start("it is damaged"))?)?;
    }
    if file.value("saveram").is_some() {
        return Err(BadValue::new("it starts from a saved game, which is not read"));
    }
    // A project of the TAS Editor goes on with other things after its frames.
    let length = file.value("length").and_then(|length| length.parse::<usize>().ok());
    if file.is_set("binary") {
        let start =
            bytes.windows(2).position(|pair| pair == b"\n|").map_or(bytes.len(), |at| at + 2);
        read_records(&mut file, &bytes[start..], &pads, length)?;
        return Ok(file);
    }
    let lines = lines.filter(|(_, line)| !line.trim().is_empty());
    for (index, line) in lines.take(length.unwrap_or(usize::MAX)) {
        // FCEUX takes these anywhere, and people put them beside the frames that they are about.
        if line.starts_with("comment") || line.starts_with("subtitle") {
            file.add_to_header(line)?;
            continue;
        }
        let wanted = || bad_line("", index, line, "a frame such as `|0|R......A|||`");
        let (held, switch) = frame_of(line, &pads).ok_or_else(wanted)?;
        file.push(held, switch)?;
    }
    Ok(file)
}

/// Whether each field of a frame holds a controller.
fn pads_of(file: &MovieFile) -> Result<Vec<bool>, BadValue> {
    if file.is_set("fourscore") {
        return Ok(vec![true; 4]);
    }
    let is_plugged = |(key, usual)| match file.value(key).unwrap_or(usual) {
        GAMEPAD => Ok(true),
        UNPLUGGED => Ok(false),
        _ => Err(BadValue::new(format!("its {key} holds something other than a controller"))),
    };
    [("port0", GAMEPAD), ("port1", UNPLUGGED)].into_iter().map(is_plugged).collect()
}

fn frame_of(line: &str, pads: &[bool]) -> Option<([Buttons; 2], Option<Switch>)> {
    let mut fields = line.trim_start().strip_prefix('|')?.split('|');
    let commands = fields.next()?.trim().parse::<u32>().ok()?;
    let mut held = [Buttons::NONE; 2];
    for (held, &is_plugged) in held.iter_mut().zip(pads) {
        let field = fields.next().unwrap_or_default();
        if is_plugged {
            let marks: &[u8; 8] = field.as_bytes().try_into().ok()?;
            *held = Buttons(
                marks.iter().rfold(0, |bits, &it| bits << 1 | u8::from(is_held(it.into()))),
            );
        }
    }
    Some((held, switch_of(commands & RESET != 0, commands & POWER != 0)))
}

fn read_records(
    file: &mut MovieFile,
    bytes: &[u8],
    pads: &[bool],
    length: Option<usize>,
) -> Result<(), BadValue> {
    let size = 1 + pads.iter().filter(|&&is_plugged| is_plugged).count();
    let whole = bytes.len() / size;
    if length.map_or(!bytes.len().is_multiple_of(size), |length| length > whole) {
        return Err(BadValue::new(format!("it is cut off after frame {whole}")));
    }
    for record in bytes.chunks_exact(size).take(length.unwrap_or(whole)) {
        let (commands, mut bytes) = (u32::from(record[0]), record[1..].iter());
        let held = [0, 1].map(|port| {
            let byte = if pads[port] { bytes.next() } else { None };
            Buttons(byte.map_or(0, |byte| byte.reverse_bits()))
        });
        file.push(held, switch_of(commands & RESET != 0, commands & POWER != 0))?;
    }
    Ok(())
}

fn binary(value: &str) -> Option<Vec<u8>> {
    match value.strip_prefix("base64:") {
        Some(text) => BASE64_STANDARD.decode(text).ok(),
        None => hex::decode(value.strip_prefix("0x")?).ok(),
    }
}

pub(super) fn write(movie: &Movie, rom: &Rom, name: &str, source: Option<&MovieFile>) -> Vec<u8> {
    let old = |key| source.and_then(|source| source.value(key));
    let has_second = !movie.buttons[1].is_idle();
    let mut frames = String::new();
    for (held, switch) in movie.lines() {
        let commands = switch.map_or(0, |it| if it == Switch::Power { POWER } else { RESET });
        let [first, second] = held.map(|held| {
            let mark = |(bit, letter)| if held.0 >> bit & 1 != 0 { letter } else { '.' };
            LETTERS.char_indices().map(mark).collect::<String>()
        });
        _ = writeln!(frames, "|{commands}|{first}|{}||", if has_second { &second } else { "" });
    }
    // FCEUX only takes save states whose movie has the same identity.
    let id = hex::encode_upper(md5(frames.as_bytes()));
    let id = [&id[..8], &id[8..12], &id[12..16], &id[16..20], &id[20..]].join("-");
    let header = [
        ("version", "3"),
        ("emuVersion", old("emuVersion").unwrap_or("22020")),
        ("rerecordCount", old("rerecordCount").unwrap_or("0")),
        ("palFlag", if movie.power.on(rom).is_pal { "1" } else { "0" }),
        ("romFilename", name),
        ("romChecksum", &format!("base64:{}", BASE64_STANDARD.encode(md5(rom.banks())))),
        ("guid", old("guid").unwrap_or(&id)),
        ("fourscore", "0"),
        ("microphone", "0"),
        ("port0", GAMEPAD),
        ("port1", if has_second { GAMEPAD } else { UNPLUGGED }),
        ("port2", UNPLUGGED),
        ("FDS", "0"),
        ("NewPPU", old("NewPPU").unwrap_or("0")),
    ];
    let is_kept = |key: &str| {
        let mut own = header.iter().map(|&(key, _)| key).chain(["binary", "length"]);
        !own.any(|own| own.eq_ignore_ascii_case(key))
    };
    let others = source.iter().flat_map(|source| &source.header).filter(|(key, _)| is_kept(key));
    let lines = header.into_iter().chain(others.map(|(key, value)| (&**key, &**value)));
    (lines.map(|(key, value)| format!("{key} {value}\n")).collect::<String>() + &frames).into()
}
