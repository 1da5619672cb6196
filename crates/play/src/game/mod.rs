//! What is played: the data, the scripts laid over it, and the engine that runs it.

mod engines;
mod faults;
mod lookup;
mod notices;
mod scripts;

pub use engines::{EngineChoice, EngineKind};
pub use scripts::{Script, ScriptText, SourceLine};

use crate::names::{BadValue, Hint};
use crate::runner::Runner;
use engines::Kind;
use faxsprite_console::{Program, loading};
use faxsprite_cpu::{CartridgeRam, Cpu, Mixed};
use faxsprite_engine::data::sprite_ids::GAME_NAMES;
use faxsprite_engine::ram::Byte;
use faxsprite_engine::{GameData, tuning};
use faxsprite_rom::code::{Edits, Outside};
use faxsprite_rom::{Decoded, Rom};
use faxsprite_script::{Assembly, NoIncludes, Options, assemble};
use faxsprite_starter as starter;
use std::sync::{Arc, LazyLock, OnceLock};

/// The starter pack or a ROM, with any scripts applied and an engine chosen. A clone shares it,
/// also between threads.
#[derive(Clone)]
pub struct Game {
    data: Arc<GameData>,
    original: Option<Arc<Original>>,
    /// In the order applied. An address belongs to the last script that holds it.
    scripts: Arc<[Arc<Assembly>]>,
    choice: EngineChoice,
    /// A host has edited the data, so that it may no longer be that of the ROM.
    has_own_edits: bool,
    derived: Arc<Derived>,
}

/// What follows from a game's data. Each part is made when it is first needed.
#[derive(Default)]
struct Derived {
    /// The built ROM, for the console.
    program: OnceLock<Arc<Program>>,
    /// The data of [`Runner::Restored`], if the game needs that.
    restored: OnceLock<Option<Arc<GameData>>>,
}

/// A ROM, and what loading it found out.
struct Original {
    rom: Rom,
    /// `rom` plus the scripts' kinds, placings and pictures, which lie outside the tables.
    built: Rom,
    cpu: Cpu,
    is_edited: bool,
    needs_console: bool,
    /// Worked out when it is first needed, which for most ROMs is never.
    mixed: OnceLock<Mixed>,
    outside: OnceLock<Vec<Outside>>,
    is_slowed: OnceLock<bool>,
    warnings: Vec<String>,
}

impl Original {
    fn mixed(&self) -> &Mixed {
        self.mixed.get_or_init(|| Mixed::new(self.cpu.clone(), &self.built.tables()))
    }

    /// The edited parts of the code that runs outside a frame.
    fn outside(&self) -> &[Outside] {
        // If the fixed bank is laid out differently, every part would look edited.
        let find = || self.cpu.knows_main_loop().then(|| Outside::edited_in(&self.rom));
        self.outside.get_or_init(|| find().unwrap_or_default())
    }

    fn is_slowed(&self) -> bool {
        self.outside().iter().any(|it| matches!(it, Outside::MainLoop | Outside::Interrupt))
            && *self.is_slowed.get_or_init(|| loading::is_slowed(&self.rom))
    }

    fn rebuilt(&self, built: &Rom) -> Original {
        let mut cpu = Cpu::new(built);
        cpu.cartridge = self.cpu.cartridge.clone();
        let (rom, built, warnings) = (self.rom.clone(), built.clone(), self.warnings.clone());
        let (outside, is_slowed) = (self.outside.clone(), self.is_slowed.clone());
        Original { rom, built, cpu, mixed: OnceLock::new(), outside, is_slowed, warnings, ..*self }
    }
}

impl Game {
    pub fn starter() -> Game {
        static STARTER: LazyLock<Game> = LazyLock::new(|| {
            let scripts = assemble(
                starter::SCRIPTS_NAME,
                starter::SCRIPTS,
                &mut NoIncludes,
                &Options::default(),
            );
            Game { scripts: [Arc::new(scripts)].into(), ..Game::from_data(starter::data()) }
        });
        STARTER.clone()
    }

    /// A ROM, with its patches applied already. See [`notices`](Self::notices) for what to tell the
    /// user about it.
    pub fn from_rom(rom: Rom) -> Result<Game, faxsprite_rom::Error> {
        let (decoded, is_slowed) = if rom.is_recognised() {
            loading::load_timed(&rom)
        } else {
            let sprite_names = GAME_NAMES.map(String::from).into();
            let data = GameData { tables: rom.tables(), sprite_names, ..GameData::empty() };
            (Decoded { data, warnings: Vec::new() }.into(), None)
        };
        let mut cpu = Cpu::new(&rom);
        cpu.cartridge = decoded.cartridge;
        let original = Original {
            needs_console: !rom.is_recognised() || rom.has_title() && !cpu.knows_main_loop(),
            cpu,
            is_edited: !Edits::of(&decoded.data.tables).0.is_empty(),
            mixed: OnceLock::new(),
            outside: OnceLock::new(),
            is_slowed: is_slowed.map_or_else(OnceLock::new, OnceLock::from),
            warnings: decoded.warnings.iter().map(ToString::to_string).collect(),
            built: rom.clone(),
            rom,
        };
        Ok(Game { original: Some(Arc::new(original)), ..Game::from_data(decoded.data) })
    }

    /// A host's own data, on the native engine.
    pub fn from_data(data: GameData) -> Game {
        Game {
            data: Arc::new(data),
            original: None,
            scripts: [].into(),
            choice: EngineChoice::Auto,
            has_own_edits: false,
            derived: Arc::default(),
        }
    }

    /// This game with changed data, such as rooms or stats of the host's.
    #[must_use]
    pub fn with_changes(&self, change: impl FnOnce(&mut GameData)) -> Game {
        let mut game = self.clone();
        change(game.data_mut());
        game
    }

    /// The data, to edit. Clones and running sessions keep theirs.
    pub fn data_mut(&mut self) -> &mut GameData {
        (self.has_own_edits, self.derived) = (true, Arc::default());
        Arc::make_mut(&mut self.data)
    }

    pub fn with_engine(&self, choice: EngineChoice) -> Result<Game, BadValue> {
        if choice == EngineChoice::Cpu && self.original.is_none() {
            let mistake =
                BadValue::new("the 6502 engine runs a ROM's own code, and there is no ROM here");
            return Err(mistake.help("use a ROM, or the native engine"));
        }
        if choice == EngineChoice::Console && self.original.is_none() {
            let mistake = BadValue::new("the console plays a ROM, and there is no ROM here");
            return Err(mistake.hint(Hint::UseRom));
        }
        Ok(Game { choice, ..self.clone() })
    }

    /// This game on the fastest exact engine that runs one main-loop turn a frame, if any.
    pub fn turn_by_turn(&self) -> Option<Game> {
        let choice = match (self.is_slowed(), self.edited_routines()) {
            (false, _) => EngineChoice::Auto,
            (true, []) => EngineChoice::Native,
            (true, _) => EngineChoice::Cpu,
        };
        (!self.needs_console()).then(|| Game { choice, ..self.clone() })
    }

    #[inline]
    pub fn data(&self) -> &GameData {
        &self.data
    }

    /// The ROM as it was loaded, without the scripts.
    pub fn rom(&self) -> Option<&Rom> {
        self.original.as_ref().map(|original| &original.rom)
    }

    /// The ROM with all that its scripts change.
    pub fn built_rom(&self) -> Option<Rom> {
        self.original.as_ref().map(|original| original.built.with_tables(&self.data.tables))
    }

    pub(crate) fn program(&self) -> Option<&Arc<Program>> {
        let build = || Arc::new(Program::new(self.built_rom().expect("there is a ROM")));
        self.original.as_ref().map(|_| self.derived.program.get_or_init(build))
    }

    pub fn engine(&self) -> EngineKind {
        EngineKind(match self.choice {
            EngineChoice::Auto if self.needs_console() || self.is_slowed() => Kind::Console,
            EngineChoice::Auto if self.edited_routines().is_empty() => Kind::Native,
            EngineChoice::Auto => Kind::Mixed,
            EngineChoice::Native => Kind::Native,
            EngineChoice::Cpu => Kind::Cpu,
            EngineChoice::Console => Kind::Console,
        })
    }

    /// The engine that was asked for.
    pub fn chosen_engine(&self) -> EngineChoice {
        self.choice
    }

    /// Whether its fixed bank is too unlike the USA game's for any other engine to run a frame.
    pub fn needs_console(&self) -> bool {
        self.original.as_ref().is_some_and(|original| original.needs_console)
    }

    /// Whether the hack slows the main loop. False after a host's edits, which are not in the ROM.
    fn is_slowed(&self) -> bool {
        !self.has_own_edits && self.original.as_deref().is_some_and(Original::is_slowed)
    }

    /// The engine for running a span on bare RAM. The console cannot, so it uses the 6502 engine.
    pub fn runner(&self) -> Runner {
        match (&self.original, self.engine().0) {
            (Some(original), Kind::Cpu | Kind::Console) => {
                Runner::Cpu(Box::new(original.cpu.clone()))
            }
            (Some(original), Kind::Mixed) => Runner::Mixed(Box::new(original.mixed().clone())),
            (Some(original), Kind::Native) if original.is_edited => {
                let restore = || {
                    let tables = tuning::with_lost_restored(&self.data.tables)?;
                    Some(Arc::new(GameData { tables, ..self.data().clone() }))
                };
                let restored = self.derived.restored.get_or_init(restore);
                restored.clone().map_or(Runner::Native, Runner::Restored)
            }
            _ => Runner::Native,
        }
    }

    /// The routines that a frame can reach, and that differ in this ROM.
    pub fn edited_routines(&self) -> &[&'static str] {
        self.hack().map_or(&[], Mixed::edited_routines)
    }

    /// The parts of a frame that [`EngineChoice::Auto`] runs as 6502 code.
    pub fn emulated_parts(&self) -> &[String] {
        self.hack().map_or(&[], Mixed::emulated_parts)
    }

    fn hack(&self) -> Option<&Mixed> {
        self.original.as_deref().filter(|original| original.is_edited).map(Original::mixed)
    }

    /// The scratch bytes that the ROM's code writes, and that no later frame reads.
    pub fn leftovers(&self) -> impl Iterator<Item = Byte> {
        let original =
            self.original.as_ref().filter(|_| matches!(self.engine().0, Kind::Mixed | Kind::Cpu));
        original.into_iter().flat_map(|original| original.mixed().working_memory())
    }

    /// The cartridge's RAM, as the ROM leaves it when it has started.
    pub(crate) fn first_cartridge_ram(&self) -> CartridgeRam {
        self.original.as_ref().map(|original| original.cpu.cartridge.clone()).unwrap_or_default()
    }
}
