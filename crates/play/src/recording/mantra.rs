//! Mantras, the game's passwords. One is typed on the console, so that the ROM's own code judges it
//! and sets up the hero. The format is known here only to say why the game has refused one.

use super::Movie;
use crate::{BadValue, Game, Session};
use faxsprite_console::Power;
use faxsprite_engine::ram::Byte;
use faxsprite_engine::{Buttons, Ram};
use std::sync::Arc;

/// Each character stands for six bits, its place here. The keyboard has them in this order.
const ALPHABET: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789,?";
/// Characters that are misread as one another on a television.
const LOOK_ALIKES: [&str; 9] = ["0Oo", "1Il", "2Zz", "5Ss", "6Gb", "8B", "9gq", "Cc", "UVuv"];
const LONGEST: usize = 32;

const KEYS_IN_ROW: u8 = 13;
/// END is in the last row, whose keys are twice as wide as the others.
const END: Key = Key { column: 6, row: 5 };

/// On the title screen, whether the arrow is at CONTINUE.
const CONTINUES: Byte = Byte(0x0687);
/// On the mantra's screen: the characters so far, the cursor, and the size and use of the field.
const FIELD: usize = 0x0600;
const COLUMN: Byte = Byte(0x0662);
const ROW: Byte = Byte(0x0663);
const FIELD_SIZE: Byte = Byte(0x0665);
const TYPED: Byte = Byte(0x0666);

/// The most frames to wait for one step. No screen, key or temple takes a tenth as long.
const PATIENCE: u32 = 600;

#[derive(Clone, Copy, PartialEq, Eq)]
struct Key {
    column: u8,
    row: u8,
}

/// A console, and what has been pressed on it.
struct Typist {
    session: Session,
    movie: Movie,
}

/// The movie that types a mantra. It ends as the main loop waits for its first turn.
pub(super) fn typed(game: &Game, power: Power, text: &str) -> Result<Movie, BadValue> {
    let values = values_of(text)?;
    let movie = Movie { power, ..Movie::default() };
    let session = Session::from_movie(game, &Arc::new(movie.clone()), 0, false)?;
    let mut typist = Typist { session, movie };
    if game.needs_console() || !typist.enter(&values) {
        return Err(BadValue::new("this ROM does not ask for a mantra as the USA game does")
            .help("type it in an emulator, and start from that movie or save state"));
    }
    if typist.press_until(Session::is_between_frames, |_| Buttons::NONE) {
        Ok(typist.movie)
    } else if typist.session.ram().0[FIELD..].starts_with(&values) {
        Err(refusal(&values))
    } else {
        Err(BadValue::new("the game takes the mantra, but never gets to its main loop"))
    }
}

impl Typist {
    /// Types the mantra, from power-on to pressing END. Returns whether that worked.
    fn enter(&mut self, values: &[u8]) -> bool {
        let is_asking = |it: &Session| usize::from(it.ram()[FIELD_SIZE]) == LONGEST;
        let choose = |ram: &Ram| if ram[CONTINUES] == 1 { Buttons::START } else { Buttons::SELECT };
        self.press_until(is_asking, choose)
            && values.iter().zip(1..).all(|(value, count)| {
                let key = Key { column: value % KEYS_IN_ROW, row: value / KEYS_IN_ROW };
                self.press_until(|it| it.ram()[TYPED] == count, |ram| key.button(ram))
            })
            && self.press_until(|it| it.ram()[ROW] == END.row, |ram| END.button(ram))
            && self.press(Buttons::A)
    }

    /// Presses what `button` picks until `is_done`. Returns false if that never happens.
    fn press_until(
        &mut self,
        is_done: impl Fn(&Session) -> bool,
        button: impl Fn(&Ram) -> Buttons,
    ) -> bool {
        for _ in 0..PATIENCE {
            if is_done(&self.session) {
                return true;
            } else if !self.press(button(self.session.ram())) {
                break;
            }
        }
        false
    }

    /// Runs a frame. A button that is still down is let go instead.
    fn press(&mut self, button: Buttons) -> bool {
        let is_down = self.movie.buttons[0].at(self.movie.frames()) == button;
        let held = if is_down { Buttons::NONE } else { button };
        self.movie.push([held, Buttons::NONE], None);
        self.session.step(held).is_ok()
    }
}

impl Key {
    /// The next button on the way to pressing it.
    fn button(self, ram: &Ram) -> Buttons {
        let (column, row) = (ram[COLUMN] % KEYS_IN_ROW, ram[ROW]);
        // The fifth row lacks the last column, so that is entered last and left first.
        let goes_across = self.row == row || self.column != KEYS_IN_ROW - 1;
        match (self.column + KEYS_IN_ROW - column) % KEYS_IN_ROW {
            1..=6 if goes_across => Buttons::RIGHT,
            7.. if goes_across => Buttons::LEFT,
            _ if self.row < row => Buttons::UP,
            _ if self.row > row => Buttons::DOWN,
            _ => Buttons::A,
        }
    }
}

/// Decodes a mantra's characters, ignoring the spaces, dashes and quotes that people add.
fn values_of(text: &str) -> Result<Vec<u8>, BadValue> {
    let is_padding =
        |letter: char| letter.is_whitespace() || "-_\"'`“”‘’–\u{200B}\u{FEFF}".contains(letter);
    let value = |(index, letter): (usize, char)| {
        // A Japanese keyboard gives the same characters at full width.
        let code = match letter {
            '！'..='～' => u32::from(letter) - u32::from('！') + u32::from('!'),
            _ => letter.into(),
        };
        let value = ALPHABET.iter().position(|&known| code == u32::from(known));
        value.map(|value| value as u8).ok_or_else(|| {
            let (number, letter) = (index + 1, letter.escape_debug());
            BadValue::new(format!("character {number} of the mantra is `{letter}`, which none has"))
                .help("a mantra is made of A to Z, a to z, 0 to 9, the comma and the question mark")
        })
    };
    let letters = text.chars().filter(|&letter| !is_padding(letter));
    let values: Vec<u8> = letters.enumerate().map(value).collect::<Result<_, _>>()?;
    match values.len() {
        1..=LONGEST => Ok(values),
        length => Err(BadValue::new(format!(
            "the mantra's length is wrong: it has {length} characters, and the game takes 1 to \
             {LONGEST}"
        ))),
    }
}

/// A mantra's bits, in bytes that add up to 0. The top five bits of the second count its characters.
fn bytes_of(values: &[u8]) -> Vec<u8> {
    let bits = values.iter().flat_map(|value| (0..6).rev().map(move |bit| value >> bit & 1));
    let byte = |bits: &[u8]| bits.iter().enumerate().map(|(at, bit)| bit << (7 - at)).sum();
    Vec::from_iter(bits).chunks(8).map(byte).collect()
}

/// The first of the game's format checks that a mantra fails.
fn failed_check(values: &[u8]) -> Option<String> {
    let (bytes, length) = (bytes_of(values), values.len());
    match bytes.get(1).map(|second| usize::from(second >> 3)).filter(|_| length > 3) {
        None => Some("length is wrong: it is too short to hold anything".into()),
        Some(stated) if stated != length => Some(format!(
            "length is wrong: it has {length} characters, and its second and third say {stated}"
        )),
        Some(_) => (bytes.into_iter().fold(0, u8::wrapping_add) != 0)
            .then(|| "checksum is wrong, so a character is mistyped".into()),
    }
}

fn refusal(values: &[u8]) -> BadValue {
    let Some(check) = failed_check(values) else {
        return BadValue::new(
            "the mantra's length and checksum are right, but it lists more than the hero can carry",
        );
    };
    let letter = |value: u8| char::from(ALPHABET[usize::from(value)]);
    let mended = values.iter().enumerate().flat_map(|(index, &value)| {
        let alike = LOOK_ALIKES.into_iter().find(|alike| alike.contains(letter(value)));
        let others = (0..64).filter(move |&it| alike.is_some_and(|all| all.contains(letter(it))));
        others.map(move |other| [&values[..index], &[other], &values[index + 1..]].concat())
    });
    let mended = mended.filter(|values| failed_check(values).is_none());
    let mended: Vec<String> = mended.map(|it| it.into_iter().map(letter).collect()).collect();
    BadValue::new(format!("the mantra's {check}")).help(match mended.is_empty() {
        true => "capitals and small letters differ, and commas and question marks count".into(),
        false => format!("did you mean `{}`?", mended.join("` or `")),
    })
}
