//! Emulators' movies: FCEUX's FM2, BizHawk's BK2 and Mesen's MMO. `docs/search.md` describes them.

mod archive;
mod bk2;
mod checksum;
mod fm2;
mod mmo;

use crate::state::read_state;
use checksum::Checksum;
use faxsprite_engine::ram::layout::{Contract, FIELDS, Field, MUSIC};
use faxsprite_engine::{Buttons, Ram};
use faxsprite_play::{BadValue, Emulator, Game, Movie, Recording, Session, Switch, is_waiting};
use faxsprite_rom::Rom;
use std::borrow::Cow;
use std::sync::Arc;

/// The size of the largest movie, and of each file inside one. An hour takes under 5 MiB.
pub const MAX_MOVIE_SIZE: usize = 64 << 20;
/// The most frames in a movie: over nine hours.
pub const MAX_MOVIE_FRAMES: u32 = 1 << 21;

/// The buttons in the order of BizHawk and Mesen, with BizHawk's names and letters.
const PAD: [(Buttons, &str, char); 8] = [
    (Buttons::UP, "Up", 'U'),
    (Buttons::DOWN, "Down", 'D'),
    (Buttons::LEFT, "Left", 'L'),
    (Buttons::RIGHT, "Right", 'R'),
    (Buttons::START, "Start", 'S'),
    (Buttons::SELECT, "Select", 's'),
    (Buttons::B, "B", 'B'),
    (Buttons::A, "A", 'A'),
];

/// The formats that are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MovieFormat {
    Fm2,
    Bk2,
}

/// A movie, with what its file says besides.
#[derive(Clone, Debug, Default)]
pub struct MovieFile {
    pub movie: Movie,
    /// Why it may not play as it did in its emulator.
    pub sync_warnings: Vec<String>,
    /// The header's lines in order, each as its key and the rest.
    header: Vec<(String, String)>,
    /// A BK2's files that a longer movie keeps as they are.
    members: Vec<(&'static str, Vec<u8>)>,
    /// A BK2's columns, in their groups.
    columns: Option<String>,
    checksum: Option<Checksum>,
    /// The switch on the last line, in an emulator that acts on it after the frame.
    pending: Option<Switch>,
}

impl MovieFormat {
    pub fn from_extension(extension: &str) -> Option<MovieFormat> {
        match extension.to_ascii_lowercase().as_str() {
            "fm2" => Some(MovieFormat::Fm2),
            "bk2" => Some(MovieFormat::Bk2),
            _ => None,
        }
    }

    pub fn emulator(self) -> Emulator {
        match self {
            MovieFormat::Fm2 => Emulator::Fceux,
            MovieFormat::Bk2 => Emulator::BizHawk,
        }
    }

    /// Refuses a run that makes no movie, with no frame of it played.
    pub fn check_run(recording: &Recording, game: &Game) -> Result<(), BadValue> {
        if !game.engine().plays_whole_game() {
            return Err(BadValue::new("only a run on the console makes a movie"));
        }
        if recording.frames_before().saturating_add(recording.length()) > MAX_MOVIE_FRAMES {
            return Err(BadValue::new(format!("a movie has at most {MAX_MOVIE_FRAMES} frames")));
        }
        recording.to_movie(game).map(drop)
    }

    /// Writes a run from power-on, which ended on the console in `end`. For another emulator it is
    /// played again as that one starts, and must end alike.
    pub fn write_run(
        self,
        recording: &Recording,
        end: &Session,
        rom_name: &str,
        source: Option<&MovieFile>,
    ) -> Result<Vec<u8>, BadValue> {
        let game = end.game();
        let mut movie = Arc::new(recording.to_movie(game)?);
        if movie.power.emulator != self.emulator() {
            movie = Arc::new(movie.retimed(self.emulator()));
            let again = Session::from_movie(game, &movie, movie.frames(), false)?;
            let is_state = |it: &&Field| matches!(it.contract, Contract::Pass | Contract::Frame);
            let mut state = FIELDS.iter().filter(is_state).flat_map(Field::bytes);
            if !state.all(|byte| byte == MUSIC || again.ram()[byte] == end.ram()[byte]) {
                return Err(BadValue::new("as its emulator starts, the run ends otherwise"));
            }
        }
        let rom = game.built_rom().ok_or_else(|| BadValue::new("a movie needs a ROM"))?;
        Ok(self.write(&movie, &rom, rom_name, source))
    }

    /// Writes a movie that is [retimed](Movie::retimed) for this format's emulator. The authors,
    /// comments and settings are those of `source`, if that has the same format.
    pub fn write(
        self,
        movie: &Movie,
        rom: &Rom,
        rom_name: &str,
        source: Option<&MovieFile>,
    ) -> Vec<u8> {
        let source = source.filter(|source| source.movie.power.emulator == self.emulator());
        let rom_name = rom_name.replace(char::is_control, " ");
        match self {
            MovieFormat::Fm2 => fm2::write(movie, rom, &rom_name, source),
            MovieFormat::Bk2 => bk2::write(movie, rom, &rom_name, source),
        }
    }
}

impl MovieFile {
    /// Tells the format by the content.
    pub fn read(bytes: &[u8]) -> Result<MovieFile, BadValue> {
        if bytes.len() > MAX_MOVIE_SIZE {
            return Err(BadValue::new(format!("it is larger than {} MiB", MAX_MOVIE_SIZE >> 20)));
        }
        match bytes {
            [b'P', b'K', ..] => {
                let mut archive = archive::Archive::open(bytes)?;
                if archive.has(bk2::INPUT) {
                    bk2::read(&mut archive)
                } else if archive.has(mmo::INPUT) {
                    mmo::read(&mut archive)
                } else {
                    archive.only_movie().and_then(|inner| fm2::read(&inner))
                }
            }
            [b'F', b'C', b'M', 0x1A, ..] => Err(BadValue::new("it is an FCM movie, of FCE Ultra")
                .help("FCEUX converts it, under Tools > Convert FCM")),
            [b'F', b'C', b'S', ..] | [b'M', b'S', b'S', ..] => {
                Err(BadValue::new("it is a save state, and no movie")
                    .help("start from it as from a RAM dump"))
            }
            _ => fm2::read(bytes),
        }
    }

    /// Whether it was recorded on this ROM. One that names no ROM is for any.
    pub fn is_for(&self, rom: &Rom) -> bool {
        self.checksum.as_ref().is_none_or(|checksum| checksum.is_of(rom))
    }

    /// Refuses a movie of another game. One of the ROM `before` its patches or scripts gets a warning.
    pub fn check_rom<'a>(
        &mut self,
        built: &Rom,
        before: impl IntoIterator<Item = &'a Rom>,
    ) -> Result<(), BadValue> {
        if !self.is_for(built) {
            before.into_iter().find(|rom| self.is_for(rom)).ok_or_else(|| self.other_rom())?;
            self.sync_warnings.push("it was recorded without these patches or scripts".into());
        }
        Ok(())
    }

    /// The mistake of playing it on a ROM that it is not for.
    pub fn other_rom(&self) -> BadValue {
        let name = ["romFilename", "GameName", "GameFile"].iter().find_map(|key| self.value(key));
        let name = name.map_or(String::new(), |name| format!("`{}`, ", short(name)));
        let checksum = self.checksum.as_ref().map_or(String::new(), Checksum::to_string);
        BadValue::new(format!("it was recorded on another ROM: {name}with {checksum}"))
            .help("use that ROM; to try the movie on a hack of it, give the hack as a patch, or delete the movie's checksum")
    }

    fn value(&self, key: &str) -> Option<&str> {
        let line = self.header.iter().find(|(name, _)| name.eq_ignore_ascii_case(key));
        line.map(|(_, value)| value.as_str()).filter(|value| !value.is_empty())
    }

    fn is_set(&self, key: &str) -> bool {
        self.value(key).is_some_and(|value| value == "1" || value.eq_ignore_ascii_case("true"))
    }

    fn add_to_header(&mut self, line: &str) -> Result<(), BadValue> {
        const MOST_LINES: usize = 100_000;

        let line = line.trim();
        let (key, value) = line.split_once([' ', '\t']).unwrap_or((line, ""));
        if self.header.len() == MOST_LINES {
            return Err(BadValue::new(format!("its header has over {MOST_LINES} lines")));
        } else if !key.is_empty() {
            self.header.push((key.into(), value.trim().into()));
        }
        Ok(())
    }

    /// Adds a line of the file.
    fn push(&mut self, held: [Buttons; 2], mut switch: Option<Switch>) -> Result<(), BadValue> {
        if self.movie.frames() == MAX_MOVIE_FRAMES {
            return Err(BadValue::new(format!("it has over {MAX_MOVIE_FRAMES} frames")));
        }
        if self.movie.power.emulator.switches_late() {
            std::mem::swap(&mut switch, &mut self.pending);
        }
        self.movie.push(held, switch);
        Ok(())
    }

    /// Takes the bytes that fill RAM at power-on, by the name of their setting. None are unknown.
    fn fill_ram(&mut self, setting: &str, bytes: &[u8]) {
        if !bytes.is_empty() && bytes.iter().cycle().skip(8).take(bytes.len()).eq(bytes) {
            self.movie.power.pattern = Some(std::array::from_fn(|at| bytes[at % bytes.len()]));
        } else {
            self.sync_warnings.push(format!("RAM does not start as its {setting} says"));
        }
    }

    /// Takes the RAM of the save state that it starts from.
    fn start_from(&mut self, state: &[u8]) -> Result<(), BadValue> {
        let ram: Ram = read_state(state).map_err(|cause| unreadable_start(&cause.message))?;
        if !is_waiting(&ram) {
            return Err(unreadable_start("it was not saved in the game's main loop"));
        }
        self.movie.state = Some(Box::new(ram));
        self.sync_warnings
            .push("it starts from a save state, of which only the RAM is read".into());
        Ok(())
    }
}

fn unreadable_start(cause: &str) -> BadValue {
    BadValue::new(format!("it starts from a save state that cannot be read: {cause}"))
        .help("record it from power-on")
}

/// Text as emulators and editors save it. Names and comments come in any code page.
fn text_of(bytes: &[u8]) -> Cow<'_, str> {
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    if text.contains('\n') { text } else { text.replace('\r', "\n").into() }
}

/// All three formats mark a button that is not held with a dot or a blank.
fn is_held(mark: char) -> bool {
    mark != '.' && mark != ' '
}

fn switch_of(reset: bool, power: bool) -> Option<Switch> {
    power.then_some(Switch::Power).or(reset.then_some(Switch::Reset))
}

/// A piece of a file, fit for a message.
fn short(text: &str) -> String {
    text.chars().take(60).map(|letter| if letter.is_control() { '?' } else { letter }).collect()
}

fn bad_line(place: &str, index: usize, line: &str, wanted: &str) -> BadValue {
    let (number, line) = (index + 1, short(line));
    BadValue::new(format!("line {number}{place} is `{line}`, where {wanted} was expected"))
}
