//! Starts from mantras that the game has handed out.

use super::games;
use faxsprite_engine::ram::Byte;
use faxsprite_engine::{Buttons, Ram};
use faxsprite_play::{BadValue, EngineChoice, Game, Recording, Session, StartState};
use faxsprite_rom::Rom;
use std::sync::Arc;

/// The temple, the title, rings and the like, quests, what is selected, and the five inventories.
fn belongings(ram: &Ram) -> Vec<u8> {
    let lists = [0x39D, 0x3A1, 0x3A5, 0x3A9, 0x3AD].into_iter().zip(&ram.0[0x3C2..]);
    let lists = lists.flat_map(|(first, &count)| first..first + usize::from(count));
    let bytes = [0x439, 0x437, 0x42C, 0x42D].into_iter().chain(0x3BD..0x3C7).chain(lists);
    bytes.map(|at| ram.0[at]).collect()
}

/// A guru's mantra for a hero with random belongings, and the console as he spells it out.
fn handed_out(game: &Game, temple: &str, random: &mut fastrand::Rng) -> (String, Session) {
    const LETTERS_LEFT: Byte = Byte(0x4CB);

    let mut recording = Recording::default();
    recording.start.screen = Some(temple.into());
    (recording.start.hero.x, recording.start.hero.y) = (Some(44), Some(128));
    let mut session = recording.begin(game).unwrap();
    let ram = &mut session.ram_mut().0;
    // He has the king's ring. The game forgets one quest whenever he comes back to life.
    (ram[0x437], ram[0x42C], ram[0x42D]) =
        (random.u8(..16), random.u8(..) | 0x80, random.u8(..) & 0xEF);
    for (list, first) in [0x39D, 0x3A1, 0x3A5, 0x3A9, 0x3AD].into_iter().enumerate() {
        let room = if list == 4 { 8 } else { 4 };
        ram[0x3C2 + list] = random.u8(..=room);
        ram[first..][..room.into()].fill_with(|| random.u8(..room));
        ram[0x3BD + list] = random.u8(..3);
    }
    let alphabet = &game.rom().unwrap().bank(12)[0x764..][..64];
    for frame in 0..3000 {
        let before = session.ram().clone();
        let held = if session.is_between_frames() { Buttons::UP } else { Buttons::A };
        session.step(if frame % 2 == 0 { held } else { Buttons::NONE }).unwrap();
        if session.ram()[LETTERS_LEFT] < before[LETTERS_LEFT] {
            let bit = |at: usize| usize::from(before.0[0x4CD + at / 8] >> (7 - at % 8) & 1);
            let letter =
                |index: usize| (0..6).fold(0, |value, at| value << 1 | bit(6 * index + at));
            let letters = (0..before[LETTERS_LEFT].into()).map(|index| alphabet[letter(index)]);
            return (letters.map(char::from).collect(), session);
        }
    }
    panic!("the guru of {temple} gives no mantra");
}

fn typing(mantra: &str) -> Recording {
    let mut recording = Recording::default();
    (recording.start.ram, recording.start.mantra) =
        (Some(StartState::PowerOn), Some(mantra.into()));
    recording
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn a_mantra_leads_back_to_its_guru_on_every_engine() {
    let (game, random) = (games().1, &mut fastrand::Rng::with_seed(1));
    let engines = [EngineChoice::Auto, EngineChoice::Native, EngineChoice::Cpu];
    let temples = ["4:11", "4:16", "4:30", "4:35", "4:43", "4:51", "4:60"];
    for (temple, engine) in temples.repeat(3).into_iter().zip(engines.into_iter().cycle()) {
        let (mantra, then) = handed_out(&game, temple, random);
        let mut now = typing(&mantra).begin(&game.with_engine(engine).unwrap()).unwrap();
        assert_eq!(belongings(now.ram()), belongings(then.ram()), "{mantra} of {temple}");
        assert_eq!((now.frame(), now.screen()), (0, then.screen()));
        assert_eq!(now.console().is_some(), engine == EngineChoice::Auto);
        let x = now.hero().x;
        (0..10).for_each(|_| now.step(Buttons::LEFT).unwrap());
        assert!(now.hero().x < x);
    }
}

#[test]
#[ignore = "needs FAXANADU_ROM and FAXANADU_HACKS"]
fn hacks_take_mantras() {
    let (mantra, then) = handed_out(&games().1, "4:16", &mut fastrand::Rng::with_seed(2));
    for (name, file) in faxsprite_fixtures::hack_files() {
        let game = Game::from_rom(Rom::parse(file).unwrap()).unwrap();
        let now = typing(&mantra).begin(&game).unwrap_or_else(|cause| panic!("{name}: {cause}"));
        assert_eq!(belongings(now.ram()), belongings(then.ram()), "{name}");
    }
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn a_movie_types_the_mantra_however_it_was_written_down() {
    let game = games().1;
    let (mantra, _) = handed_out(&game, "4:11", &mut fastrand::Rng::with_seed(3));
    let mut recording = typing(&mantra);
    recording.buttons = "left 20".parse().unwrap();
    let mut session = recording.begin(&game).unwrap();
    recording.play(&mut session).unwrap();
    let movie = Arc::new(recording.to_movie(&game).unwrap());
    assert!(
        Session::from_movie(&game, &movie, movie.frames(), false).unwrap().ram() == session.ram()
    );

    let (head, tail) = mantra.split_at(8);
    let wide = mantra.chars().filter_map(|letter| char::from_u32(u32::from(letter) + 0xFEE0));
    for text in [format!(" {head}\r\n{tail}\n"), format!("“{head}\u{A0}- {tail}”"), wide.collect()]
    {
        recording.start.mantra = Some(text);
        assert_eq!(recording.to_movie(&game).unwrap(), *movie);
    }
}

#[test]
#[ignore = "needs FAXANADU_ROM"]
fn a_wrong_mantra_says_which_check_failed() {
    let game = games().1;
    let says = |text: &str, words: &str| {
        let BadValue { message, help, .. } = typing(text).begin(&game).err().unwrap();
        let all = format!("{message} {}", help.unwrap_or_default());
        assert!(all.contains(words), "{text}: {all}");
    };
    let random = &mut fastrand::Rng::with_seed(4);
    let mut mantras = std::iter::repeat_with(|| handed_out(&game, "4:16", random).0);
    let mantra = mantras.find(|mantra| mantra[3..].contains('I')).unwrap();
    let (length, at) = (mantra.len(), mantra.rfind('I').unwrap());
    says(&format!("{mantra}."), &format!("character {} of the mantra is `.`", length + 1));
    says(&mantra[..length - 1], &format!("its second and third say {length}"));
    let misread = format!("{}l{}", &mantra[..at], &mantra[at + 1..]);
    says(&misread, "checksum is wrong");
    says(&misread, &format!("`{mantra}`"));
    for text in [" ", "A", "ABg", &"?".repeat(32), &"A".repeat(33)] {
        says(text, "length is wrong");
    }
    // Seven weapons.
    says("QFAAAABwAA", "more than the hero can carry");
    // Every key can be reached.
    says("MZmz?MmAz,NYalny09,z?", "the mantra's");
}
