//! What is used and what is left, on the screen and in the game.

use super::{View, Workbench};
use faxsprite_engine::data::tables::{SCRIPT_REGION_1, SCRIPT_REGION_2};
use faxsprite_engine::data::{MOST_KINDS, SPRITE_KINDS};
use faxsprite_engine::screen::SCREEN_TILE_ROOM;
use faxsprite_engine::{Slot, oam};
use faxsprite_rom::own_art;

pub struct Usage {
    pub name: &'static str,
    pub used: usize,
    pub size: usize,
}

impl Workbench {
    pub fn room_on_screen(&self) -> [Usage; 3] {
        let view @ View { session, .. } = self.player.view();
        let rows = [
            ("Slots", Slot::all().flat_map(|it| view.sprite(it)).count(), Slot::all().count()),
            ("Tiles loaded", session.loaded_tiles().into(), SCREEN_TILE_ROOM.into()),
            ("Tiles drawn", oam::tiles(&session.portrait()).count(), oam::MOST_TILES),
        ];
        rows.map(|(name, used, size)| Usage { name, used, size })
    }

    /// With the scripts that run. It builds the ROM.
    pub fn room_in_game(&self) -> Vec<Usage> {
        let (game, own) = (self.game(), usize::from(SPRITE_KINDS));
        let row = |name, used, left| Usage { name, used, size: used + left };
        let ids = game.data().tables.ids().count();
        let mut rows = vec![row("Ids for new kinds", ids - own, usize::from(MOST_KINDS) - ids)];
        if let Some(program) = game.assemblies().last().and_then(|it| it.program.as_ref()) {
            let regions = [SCRIPT_REGION_1, SCRIPT_REGION_2].map(|it| usize::from(it.len));
            let (free, size) = (program.free, regions[0] + regions[1]);
            let left = size.min(free.region_1 + free.region_2);
            rows.push(row("Bytes in the script regions", size - left, left));
            let code = program.added_code().map(|code| code.sizes()[0]);
            rows.extend(code.map(|used| row("Bytes of code in banks 14, 15", used, free.for_code)));
        }
        if let Some(rom) = game.built_rom() {
            let names = [
                "Bytes in bank 9, which our code and tables share with scripts",
                "Bytes for tiles in banks 10 to 12",
                "Bytes for tiles in banks 25 to 28",
            ];
            let usage = names
                .into_iter()
                .take(if rom.bank_count() > 16 { 3 } else { 2 })
                .zip(own_art::usage(&rom));
            rows.extend(usage.map(|(name, it)| row(name, it.used, it.left)));
        }
        rows
    }
}
