//! The starter pack: creatures, rooms and art that need no ROM.
//!
//! The pack is the text under `pack/`, which is built in. A mistake there is a bug of this crate,
//! so the readers panic with the file and line, and every test finds it. Only [`room_blocks`] reads
//! text from users.

mod hero;
mod pixels;
mod room;
mod scenery;
mod sheet;
mod sprites;
mod story;
mod tables;
mod world;

use faxsprite_engine::GameData;
use faxsprite_script::{NoIncludes, Options, assemble};
pub use room::{RoomError, RoomProblem, room_blocks};
pub use scenery::{Symbol, legend};
use std::sync::LazyLock;
pub use story::story;

/// The source of the pack's scripts.
pub const SCRIPTS: &str = include_str!("../pack/scripts.basm");
/// What to call [`SCRIPTS`] in a message.
pub const SCRIPTS_NAME: &str = "starter/scripts.basm";

/// The name of the pack's one area, number 0.
pub const AREA_NAME: &str = "duskwood";
/// The names of the area's rooms, by number.
pub const ROOM_NAMES: [&str; 8] =
    ["glade", "arena", "lodge", "ruins", "roof", "cellar", "roost", "vault"];
/// The empty, walled room for experiments. Its floor is at y 176.
pub const ARENA: u8 = 1;

/// The whole pack, with [`SCRIPTS`] assembled into its tables.
pub fn data() -> GameData {
    static PACK: LazyLock<GameData> = LazyLock::new(|| {
        let mut data = GameData { is_pack: true, ..GameData::empty() };
        tables::fill(&mut data.tables);
        sprites::fill(&mut data);
        hero::fill(&mut data);
        world::fill(&mut data);
        install_scripts(&mut data);
        data
    });
    PACK.clone()
}

fn install_scripts(data: &mut GameData) {
    let assembly = assemble(SCRIPTS_NAME, SCRIPTS, &mut NoIncludes, &Options::default());
    let Some(program) = &assembly.program else { panic!("{}", assembly.render(false)) };
    program.apply(&mut data.tables);
}
