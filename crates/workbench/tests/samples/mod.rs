//! Scripts and ROMs to try the workbench on.

use faxsprite_engine::Slot;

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
    let rom = faxsprite_rom::Rom::parse(faxsprite_rom::sample::image()).unwrap();
    let entrypoints = String::from_iter((0..=100).map(|id| format!(".entrypoint {id}\n")));
    let text = format!("[bscript]\n{entrypoints}@idle:\nBehavior_Wait ticks=77\nJump @idle\n");
    let assembly = faxsprite_script::assemble(
        "",
        &text,
        &mut faxsprite_script::NoIncludes,
        &Default::default(),
    );
    let mut tables = rom.tables();
    assembly.program.unwrap().apply(&mut tables);
    rom.with_tables(&tables).file().to_vec()
}
