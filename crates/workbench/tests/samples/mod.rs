//! Scripts and ROMs to try the workbench on.

use faxsprite_engine::Slot;
use faxsprite_engine::ram::Byte;
use faxsprite_rom::Rom;
use faxsprite_rom::patch::Format;
use faxsprite_script::NoIncludes;

/// A slime that only walks. It is the sprite in slot 7 of the first screen.
pub const WALKER: &str = "\
.entrypoint slime
@walk:
    Action ACTION_FACE_PLAYER_X
    Behavior_MoveX ticks=10 pixels=0 blocks=1
    Behavior_Wait ticks=5
    Jump @walk
";
pub const SLIME: Slot = Slot::new(7).unwrap();

/// An image that loads as a ROM, with a `Wait` for every sprite's script and none of the game.
pub fn made_up_rom() -> Vec<u8> {
    let rom = Rom::parse(faxsprite_rom::sample::image()).unwrap();
    let text =
        format!("[bscript]\n{}", for_every_kind("@idle:\nBehavior_Wait ticks=77\nJump @idle\n"));
    let assembly = faxsprite_script::assemble("", &text, &mut NoIncludes, &Default::default());
    let mut tables = rom.tables();
    assembly.program.unwrap().apply(&mut tables);
    rom.with_tables(&tables).file().to_vec()
}

pub fn for_every_kind(code: &str) -> String {
    String::from_iter((0..=100).map(|id| format!(".entrypoint {id}\n"))) + code
}

/// The operand of the made-up ROM's one wait.
pub const TICKS: u16 = 0xADF9;

/// It changes that operand.
pub fn patch(format: Format, ticks: u8) -> Vec<u8> {
    let rom = Rom::parse(made_up_rom()).unwrap();
    let mut tables = rom.tables();
    tables.set_at(TICKS, ticks);
    rom.patch_to(&rom.with_tables(&tables), format)
}

/// The made-up ROM as one that a console can run. It counts its starts in `STARTS`, and while A is
/// held it counts up in `PRESSES`.
pub fn bootable_rom() -> Vec<u8> {
    const START: u16 = 0xFF00;
    let [low, high] = START.to_le_bytes();
    #[rustfmt::skip]
    let code = [
        0xE6, STARTS.0 as u8,                         // INC STARTS
        0xA9, 1, 0x8D, 0x16, 0x40,                    // LDA #1, STA $4016
        0x4A, 0x8D, 0x16, 0x40,                       // LSR, STA $4016
        0xAD, 0x16, 0x40, 0x4A,                       // LDA $4016, LSR
        0x90, 2, 0xE6, PRESSES.0 as u8,               // BCC +2, INC PRESSES
        0x4C, low + 2, high,                          // JMP to the second line
    ];
    let mut file = made_up_rom();
    let at = |address: u16| file.len() - (0x1_0000 - usize::from(address));
    let (start, reset) = (at(START), at(0xFFFC));
    file[start..][..code.len()].copy_from_slice(&code);
    file[reset..][..2].copy_from_slice(&[low, high]);
    file
}

pub const STARTS: Byte = Byte(0);
pub const PRESSES: Byte = Byte(1);

/// An FM2 for any ROM, with Reset pressed before the given frames.
pub fn movie(buttons: &str, resets: &[u32]) -> String {
    let buttons: faxsprite_play::Inputs = buttons.parse().unwrap();
    let line = |frame| {
        let marks = "RLDUTSBA".chars().enumerate();
        let marks =
            marks.map(|(bit, mark)| if buttons.at(frame).0 >> bit & 1 == 1 { mark } else { '.' });
        format!("|{}|{}|||\n", u8::from(resets.contains(&frame)), String::from_iter(marks))
    };
    let header = "version 3\nport0 1\nport1 0\nport2 0\n";
    header.to_owned() + &String::from_iter((1..=buttons.frames()).map(line))
}
