//! What is played: the data, the scripts laid over it, and the engine that runs it.

use crate::names::{self, BadValue, Hint, ScreenId, choose};
use crate::runner::Runner;
use crate::{Report, SpriteView};
use faxsprite_cpu::{CartridgeRam, Cpu, Mixed};
use faxsprite_engine::data::Category;
use faxsprite_engine::data::sprite_ids::GAME_NAMES;
use faxsprite_engine::isa::START_BEHAVIOUR;
use faxsprite_engine::ram::{Byte, layout::ID};
use faxsprite_engine::{Cause, Fault, GameData, Ram};
use faxsprite_rom::Rom;
use faxsprite_script::{Assembly, Diagnostic, Loader, NoIncludes, Options, Span, assemble};
use faxsprite_starter as starter;
use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;
use std::sync::{Arc, LazyLock, OnceLock};

const IN_STARTER: &str = "the starter pack has it, and this runs on a ROM";
const IN_ROM: &str = "the game has it, and this runs on the starter pack";

/// The starter pack or a ROM, with any scripts applied and an engine chosen. A clone shares it,
/// also between threads.
#[derive(Clone)]
pub struct Game {
    data: Arc<GameData>,
    original: Option<Arc<Original>>,
    /// The last one that holds an address is the source of it.
    scripts: Arc<[Arc<Assembly>]>,
    choice: EngineChoice,
    /// A host has edited the data, so that it may no longer be that of the ROM.
    has_own_edits: bool,
}

/// A ROM, and what loading it found out.
struct Original {
    rom: Rom,
    /// With the kinds, placings and pictures of the scripts, which lie outside the tables.
    built: Rom,
    cpu: Cpu,
    is_edited: bool,
    needs_console: bool,
    /// Worked out when it is first needed, which for most ROMs is never.
    mixed: OnceLock<Mixed>,
    warnings: Vec<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum EngineChoice {
    /// Native, but for the parts of a frame that can reach edited code.
    #[default]
    Auto,
    Native,
    /// The ROM's own code, on an emulated 6502.
    Cpu,
    /// The whole ROM on an emulated console, with its waits, menus and lag.
    Console,
}

/// A script file to lay over a game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Script {
    /// The file's path, or what messages call the text. That may be empty.
    pub name: String,
    pub text: ScriptText,
    /// The sprites that it leaves out keep their scripts.
    pub partial: bool,
    /// What would hang or crash the console is only a warning.
    pub allow_hazards: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ScriptText {
    InFile,
    Inline(String),
}

/// A line of a script. It shows as `file:line`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SourceLine<'a> {
    pub file: &'a str,
    /// From 1.
    pub line: usize,
    /// The instruction on it.
    pub text: &'a str,
}

impl Original {
    fn mixed(&self) -> &Mixed {
        self.mixed.get_or_init(|| Mixed::new(self.cpu.clone(), &self.built.tables()))
    }

    fn rebuilt(&self, built: &Rom) -> Original {
        let mut cpu = Cpu::new(built);
        cpu.cartridge = self.cpu.cartridge.clone();
        let (rom, built, warnings) = (self.rom.clone(), built.clone(), self.warnings.clone());
        Original { rom, built, cpu, mixed: OnceLock::new(), warnings, ..*self }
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
        let decoded = match rom.is_recognised() {
            true => faxsprite_cpu::loading::load(&rom),
            false => faxsprite_cpu::loading::Loaded {
                data: GameData {
                    tables: rom.tables(),
                    sprite_names: GAME_NAMES.map(String::from).into(),
                    ..GameData::empty()
                },
                warnings: Vec::new(),
                cartridge: CartridgeRam::default(),
            },
        };
        let mut cpu = Cpu::new(&rom);
        cpu.cartridge = decoded.cartridge;
        let original = Original {
            needs_console: !rom.is_recognised() || rom.has_title() && !cpu.knows_main_loop(),
            cpu,
            is_edited: !faxsprite_rom::code::Edits::of(&decoded.data.tables).0.is_empty(),
            mixed: OnceLock::new(),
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
        self.has_own_edits = true;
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

    /// Assembles `text` for this game, with the name and settings of `script`.
    pub fn assemble(&self, script: &Script, text: &str, includes: &mut dyn Loader) -> Assembly {
        let Script { partial, allow_hazards, .. } = *script;
        // The 6502 engine draws from the ROM, so for it all must find room there.
        let needs_room = !self.has_own_edits || self.engine() != EngineChoice::Native;
        let rom = self.original.as_ref().filter(|_| needs_room).map(|original| &original.built);
        assemble(
            &script.name,
            text,
            includes,
            &Options { partial, allow_hazards, rom, ..Options::over(&self.data) },
        )
    }

    /// This game with what [`assemble`](Self::assemble) gave, or `None` if that has errors.
    pub fn with_assembly(&self, assembly: impl Into<Arc<Assembly>>) -> Option<Game> {
        let assembly = assembly.into();
        let program = assembly.program.as_ref()?;
        let mut game = self.clone();
        program.apply_to_game(Arc::make_mut(&mut game.data));
        if let Some((original, built)) = self.original.as_ref().zip(program.rebuilt_rom()) {
            game.original = Some(Arc::new(original.rebuilt(built)));
        }
        // Which parts of a hack can run natively depends on our code too.
        if let Some(hack) =
            game.original.as_ref().filter(|it| it.is_edited && program.changes_code())
        {
            game.original =
                Some(Arc::new(hack.rebuilt(&hack.built.with_tables(&game.data.tables))));
        }
        Some(Game { scripts: self.scripts.iter().cloned().chain([assembly]).collect(), ..game })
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

    /// The engine whose results it gives: never [`EngineChoice::Auto`].
    pub fn engine(&self) -> EngineChoice {
        match self.choice {
            EngineChoice::Auto if self.needs_console() => EngineChoice::Console,
            EngineChoice::Auto if self.edited_routines().is_empty() => EngineChoice::Native,
            EngineChoice::Auto => EngineChoice::Cpu,
            forced => forced,
        }
    }

    /// The engine that was asked for.
    pub fn chosen_engine(&self) -> EngineChoice {
        self.choice
    }

    /// Whether its fixed bank is too unlike the USA game's for any other engine to run a frame.
    pub fn needs_console(&self) -> bool {
        self.original.as_ref().is_some_and(|original| original.needs_console)
    }

    /// What runs a span on RAM alone. For the console, which needs more, that is the 6502 engine.
    pub fn runner(&self) -> Runner {
        match (&self.original, self.engine(), self.choice) {
            (Some(original), EngineChoice::Console, _) | (Some(original), _, EngineChoice::Cpu) => {
                Runner::Cpu(Box::new(original.cpu.clone()))
            }
            (Some(original), EngineChoice::Cpu, _) => {
                Runner::Mixed(Box::new(original.mixed().clone()))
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

    /// The bytes that the ROM's code leaves behind it, and that no later frame reads.
    pub fn leftovers(&self) -> impl Iterator<Item = Byte> {
        let original = self.original.as_ref().filter(|_| self.engine() == EngineChoice::Cpu);
        original.into_iter().flat_map(|original| original.mixed().working_memory())
    }

    /// The cartridge's RAM, as the ROM leaves it when it has started.
    pub(crate) fn first_cartridge_ram(&self) -> CartridgeRam {
        self.original.as_ref().map(|original| original.cpu.cartridge.clone()).unwrap_or_default()
    }

    /// What its user has to know so that no result is silently wrong. All are warnings.
    pub fn notices(&self) -> Vec<Diagnostic> {
        let warnings = self.original.iter().flat_map(|original| &original.warnings);
        let mut notices: Vec<_> =
            warnings.map(|warning| Diagnostic::warning("unusual_rom", None, warning)).collect();
        let message = match self.choice {
            EngineChoice::Console => return notices,
            EngineChoice::Auto if self.needs_console() => {
                let message = "this ROM's code is too unlike the USA game's, so it runs on the \
                               console, and from power-on";
                return vec![Diagnostic::warning("edited_code", None, message)];
            }
            _ if self.edited_routines().is_empty() => return notices,
            EngineChoice::Cpu => return notices,
            EngineChoice::Auto => &format!(
                "this ROM's code is edited, so these parts run on the 6502 engine: {}",
                self.emulated_parts().join(", ")
            ),
            EngineChoice::Native => {
                "the native engine ignores this ROM's edited code, so the game may differ"
            }
        };
        let routines =
            format!("these routines differ from retail: {}", self.edited_routines().join(", "));
        notices.push(Diagnostic::warning("edited_code", None, message).note(routines));
        notices
    }

    /// The id of a sprite, by its name or number.
    pub fn find_sprite(&self, typed: &str) -> Result<u8, BadValue> {
        names::find_sprite(&self.data, typed).map_err(|mistake| {
            let is_named = |name: &str| names::same_name(name, typed);
            match self.original {
                Some(_) if Game::starter().data.sprite_names.iter().any(|name| is_named(name)) => {
                    mistake.help(IN_STARTER).hint(Hint::UseStarter)
                }
                None if GAME_NAMES.into_iter().any(is_named) => {
                    mistake.help(IN_ROM).hint(Hint::UseRom)
                }
                _ => mistake,
            }
        })
    }

    /// The number of an area, by its name or number.
    pub fn find_area(&self, typed: &str) -> Result<u8, BadValue> {
        names::find_area(&self.data, typed)
    }

    /// A screen by `AREA:N`. The starter pack's also go by their names, such as `arena`.
    pub fn find_screen(&self, typed: &str) -> Result<ScreenId, BadValue> {
        self.find_own_screen(typed).map_err(|mistake| match self.original {
            Some(_) if Game::starter().find_own_screen(typed).is_ok() => {
                mistake.help(IN_STARTER).hint(Hint::UseStarter)
            }
            None if self.room_name(ScreenId::default()).is_some() && typed.contains(':') => {
                let rooms = starter::ROOM_NAMES.join(", ");
                let last = starter::ROOM_NAMES.len() - 1;
                let help =
                    format!("the starter pack has 0:0 to 0:{last} ({rooms}), and a ROM the rest");
                mistake.help(help).hint(Hint::UseRom)
            }
            _ => mistake,
        })
    }

    fn find_own_screen(&self, typed: &str) -> Result<ScreenId, BadValue> {
        let (area, room) = typed.split_once(':').unwrap_or(("0", typed));
        if self.room_name(ScreenId::default()).is_none() || names::parse_number(room).is_some() {
            return names::find_screen(&self.data, typed);
        }
        Ok(ScreenId {
            area: self.find_area(area)?,
            number: choose("screen", room, &starter::ROOM_NAMES)? as u8,
        })
    }

    /// Every screen, area by area.
    pub fn screens(&self) -> impl Iterator<Item = ScreenId> {
        let areas = (0..=u8::MAX).zip(&self.data.areas);
        areas.flat_map(|(area, its)| {
            (0..=u8::MAX).take(its.screens.len()).map(move |number| ScreenId { area, number })
        })
    }

    /// The first screen that has a monster.
    pub fn default_screen(&self) -> ScreenId {
        let has_monster = |id: &ScreenId| {
            let mut placed = self
                .data
                .screen(id.area, id.number)
                .into_iter()
                .flat_map(|screen| &screen.placements);
            placed.any(|placement| self.data.category(placement.id) == Some(Category::Monster))
        };
        self.screens().find(has_monster).unwrap_or_default()
    }

    /// A sprite's name, or `sprite 200` if it has none.
    pub fn sprite_name(&self, id: u8) -> Cow<'_, str> {
        let name = self.data.sprite_names.get(usize::from(id)).filter(|name| !name.is_empty());
        name.map_or_else(|| format!("sprite {id}").into(), Cow::from)
    }

    /// The name of a screen that has one: those of the starter pack do.
    pub fn room_name(&self, id: ScreenId) -> Option<&'static str> {
        self.data.areas.get(usize::from(id.area)).filter(|area| area.name == starter::AREA_NAME)?;
        starter::ROOM_NAMES.get(usize::from(id.number)).copied()
    }

    /// A screen for people: `0:8 (Eolis)`.
    pub fn screen_name(&self, id: ScreenId) -> String {
        let area = self.data.areas.get(usize::from(id.area)).map(|area| area.name.as_str());
        self.room_name(id).or(area).map_or_else(|| id.to_string(), |name| format!("{id} ({name})"))
    }

    /// The script files that are applied, in order.
    pub fn assemblies(&self) -> impl DoubleEndedIterator<Item = &Assembly> {
        self.scripts.iter().map(Arc::as_ref)
    }

    /// The line of the instruction that holds an address, if a script file put it there.
    pub fn source_line(&self, address: u16) -> Option<SourceLine<'_>> {
        let (assembly, span) = self.source_of(address)?;
        let file = &assembly.sources[span.file];
        Some(SourceLine {
            file: file.name(),
            line: file.line_of(span.start),
            text: &assembly.sources[span],
        })
    }

    /// The line that a sprite is busy with: its running behaviour if the script waits right behind
    /// that, and otherwise the line that it reads next.
    pub fn current_line(&self, sprite: &SpriteView<'_>) -> Option<SourceLine<'_>> {
        let running = sprite.behaviour.filter(|_| !sprite.finished).and_then(|behaviour| {
            let size = 3 + behaviour.own_operands().len() as u16;
            let start = sprite.script.checked_sub(size)?;
            (self.data.tables.word_at(start).to_le_bytes() == [START_BEHAVIOUR, behaviour.id])
                .then_some(start)
        });
        self.source_line(running.unwrap_or(sprite.script))
    }

    /// The line at fault, if a script file holds it.
    pub fn fault_line(&self, fault: &Fault) -> Option<SourceLine<'_>> {
        self.source_line(script_address(fault)?)
    }

    /// A fault on a frame as an error that points at its line. `ram` is as the fault left it.
    pub fn fault_report(&self, fault: &Fault, frame: u32, ram: &Ram) -> Report {
        let who = fault.slot.map(|slot| ram[ID.of(slot)]);
        let source = script_address(fault).and_then(|address| self.source_of(address));
        let error = Diagnostic::error(
            fault.cause.code(),
            source.map(|(_, span)| span),
            fault.cause.to_string(),
        );
        let sprite = who
            .zip(fault.slot)
            .map(|(id, slot)| format!(", for {} in slot {slot}", self.sprite_name(id)));
        let address = (fault.address != 0).then(|| format!(", at ${:04X}", fault.address));
        let note = format!(
            "on frame {frame}{}{}",
            sprite.unwrap_or_default(),
            address.unwrap_or_default()
        );
        let mut report = Report::default();
        report
            .add(error.note(note), source.map(|(assembly, _)| Arc::new(assembly.sources.clone())));
        report
    }

    fn source_of(&self, address: u16) -> Option<(&Assembly, Span)> {
        self.assemblies()
            .rev()
            .find_map(|assembly| Some((assembly, assembly.program.as_ref()?.span_at(address)?)))
    }
}

fn script_address(fault: &Fault) -> Option<u16> {
    let is_in_code = matches!(fault.cause, Cause::CodeCrashed | Cause::CodeHung);
    (fault.slot.is_some() && !is_in_code).then_some(fault.address)
}

impl EngineChoice {
    const NAMES: [&str; 4] = ["auto", "native", "6502", "console"];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}

impl FromStr for EngineChoice {
    type Err = BadValue;

    fn from_str(text: &str) -> Result<EngineChoice, BadValue> {
        choose("engine", text, &Self::NAMES)
            .map(|index| [Self::Auto, Self::Native, Self::Cpu, Self::Console][index])
    }
}

impl Script {
    /// A whole script file, which a loader will find.
    pub fn file(path: impl Into<String>) -> Script {
        Script { name: path.into(), text: ScriptText::InFile, partial: false, allow_hazards: false }
    }

    /// Text that changes only the sprites that it names.
    pub fn inline(name: impl Into<String>, text: impl Into<String>) -> Script {
        Script { text: ScriptText::Inline(text.into()), partial: true, ..Script::file(name) }
    }
}

impl fmt::Display for SourceLine<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.file, self.line)
    }
}
