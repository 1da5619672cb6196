mod ways;

use super::game_args::{Files, GameArgs};
use faxsprite_engine::data::tables::{
    DAMAGES, EXPERIENCE_REWARDS, FULL_HEALTHS, SIZES, TILE_COUNTS,
};
use faxsprite_engine::data::{Category, Loot, Resistance, Table};
use faxsprite_engine::gear::SPELL_NAMES;
use faxsprite_engine::isa::BEHAVIOURS;
use faxsprite_engine::ram::layout::{Contract, FIELDS};
use faxsprite_engine::tuning::{self, Allowed};
use faxsprite_play::{Game, ScreenId};
use serde_json::{Value, json};
use std::io::{self, Write};
use std::process::ExitCode;

const EXAMPLES: &str = "\
Examples:
  faxsprite list
  faxsprite list screens --rom Faxanadu.nes
  faxsprite list doors --rom Faxanadu.nes
  faxsprite list tunables --rom Faxanadu.nes
  faxsprite list sprites --starter --format json";

const VERSION: u32 = 1;

/// List sprites, screens, doors, behaviours and constants by name
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct List {
    /// What to list [default: sprites, screens and behaviours]
    #[arg(ignore_case = true)]
    what: Option<Topic>,

    /// For people, or for programs
    #[arg(long, default_value = "text")]
    format: Format,

    #[command(flatten)]
    game: GameArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Topic {
    Sprites,
    Screens,
    /// Doors, passages and gates, with their keys and where they lead
    Doors,
    #[value(alias = "behaviors")]
    Behaviours,
    /// The named parts of RAM
    Fields,
    /// The constants that `.tune` sets
    Tunables,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    Text,
    Json,
}

/// One topic's entries, each as JSON and as a table row.
struct Listing {
    name: &'static str,
    header: &'static [&'static str],
    entries: Vec<(Value, Vec<String>)>,
}

impl List {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let Some(game) = self.game.load(&mut Files::default())? else {
            return Ok(ExitCode::FAILURE);
        };
        let topics = self
            .what
            .map_or(vec![Topic::Sprites, Topic::Screens, Topic::Behaviours], |topic| vec![topic]);
        let listings = topics.into_iter().map(|topic| match topic {
            Topic::Sprites => sprites(&game),
            Topic::Screens => screens(&game),
            Topic::Doors => {
                Listing { name: "doors", header: ways::DOOR_HEADER, entries: ways::doors(&game) }
            }
            Topic::Behaviours => behaviours(),
            Topic::Fields => fields(),
            Topic::Tunables => tunables(&game),
        });
        let free_ids = || game.data().free_ids();
        let out = &mut anstream::stdout().lock();
        if self.format == Format::Json {
            let mut all = json!({ "version": VERSION });
            for listing in listings {
                if listing.name == "sprites" {
                    all["free_ids"] = free_ids().collect();
                }
                all[listing.name] = listing.entries.into_iter().map(|(entry, _)| entry).collect();
            }
            writeln!(out, "{all:#}")?;
            return Ok(ExitCode::SUCCESS);
        }
        for (index, listing) in listings.enumerate() {
            write!(out, "{}", if index > 0 { "\n" } else { "" })?;
            let is_of_sprites = listing.name == "sprites";
            listing.write(out)?;
            if is_of_sprites {
                let ids = Vec::from_iter(free_ids().map(|id| id.to_string()));
                writeln!(
                    out,
                    "Free for `.sprite`: {}",
                    if ids.is_empty() { "none".into() } else { ids.join(", ") }
                )?;
            }
        }
        Ok(ExitCode::SUCCESS)
    }
}

impl Listing {
    fn write(self, out: &mut impl Write) -> io::Result<()> {
        let header = self.header.iter().map(ToString::to_string).collect();
        let rows: Vec<Vec<String>> =
            [header].into_iter().chain(self.entries.into_iter().map(|(_, row)| row)).collect();
        let width = |column: usize| rows.iter().map(|row| row[column].len()).max().unwrap_or(0);
        let widths: Vec<usize> = (0..self.header.len()).map(width).collect();
        for row in &rows {
            let line: String =
                row.iter().zip(&widths).map(|(cell, width)| format!("{cell:width$}  ")).collect();
            writeln!(out, "{}", line.trim_end())?;
        }
        Ok(())
    }
}

fn both_ways(id: u8) -> String {
    format!("{id:>3} ${id:02X}")
}

fn sprites(game: &Game) -> Listing {
    let data = game.data();
    let free = Vec::from_iter(data.free_ids());
    let named = (0..=u8::MAX).zip(&data.sprite_names).filter(|(_, name)| !name.is_empty());
    let entries = named.map(|(id, name)| {
        let category = data.category(id).map(Category::name);
        let stat = |table: Table| data.tables.entries(table).get(usize::from(id)).copied().unwrap_or(0);
        let stats @ [health, damage, experience] = [FULL_HEALTHS, DAMAGES, EXPERIENCE_REWARDS].map(stat);
        let (drop, is_free) = (Loot::of(&data.tables, id), free.contains(&id));
        let resistances = Vec::from_iter(Resistance::spells(&data.tables).map(|spell| {
            (SPELL_NAMES[usize::from(spell)], Resistance::of(&data.tables, id, spell))
        }));
        let entry = json!({
            "id": id, "name": name, "category": category, "health": health, "damage": damage, "experience": experience,
            "size": stat(SIZES), "tiles": stat(TILE_COUNTS), "drop": drop.map(|loot| loot.to_string()), "free": is_free,
            "resistances": Value::from_iter(resistances.iter().map(|&(spell, it)| (spell, it.name()))),
        });
        let resisted = resistances.iter().filter(|(_, it)| *it != Resistance::None);
        let words = [both_ways(id), name.clone(), category.unwrap_or("?").into()];
        let numbers = stats.into_iter().chain([SIZES, TILE_COUNTS].map(stat));
        let more = [
            drop.map(|loot| loot.to_string()).unwrap_or_default(),
            if is_free { "free" } else { "" }.into(),
            Vec::from_iter(resisted.map(|(spell, it)| format!("{spell}={}", it.name()))).join(" "),
        ];
        (entry, words.into_iter().chain(numbers.map(|stat| format!("{stat:>3}"))).chain(more).collect())
    });
    let header = &[
        " id",
        "sprite",
        "category",
        "health",
        "damage",
        "experience",
        "size",
        "tiles",
        "drop",
        "use",
        "resists",
    ];
    Listing { name: "sprites", header, entries: entries.collect() }
}

fn screens(game: &Game) -> Listing {
    let entries = game.screens().map(|id @ ScreenId { area, number }| {
        let its_area = &game.data().areas[usize::from(area)];
        let placed = &its_area.screens[usize::from(number)].placements;
        let sprites = placed.iter().map(
            |it| json!({ "id": it.id, "name": game.sprite_name(it.id), "x": it.x, "y": it.y }),
        );
        let (neighbours, beside) = ways::neighbours(game, id);
        let entry = json!({
            "area": area, "area_name": its_area.name, "screen": number, "name": game.room_name(id),
            "neighbours": neighbours, "sprites": sprites.collect::<Value>(),
        });
        let name = format!(
            "{}:{}",
            its_area.name,
            game.room_name(id).map_or(number.to_string(), String::from)
        );
        let sprites =
            placed.iter().map(|it| format!("{}@{},{}", game.sprite_name(it.id), it.x, it.y));
        (entry, vec![id.to_string(), name, beside, sprites.collect::<Vec<_>>().join(" ")])
    });
    Listing {
        name: "screens",
        header: &["screen", "name", "neighbours", "sprites"],
        entries: entries.collect(),
    }
}

fn behaviours() -> Listing {
    let entries = BEHAVIOURS.iter().map(|behaviour| {
        let operands: Vec<&str> = behaviour.operands.iter().map(|operand| operand.name).collect();
        let entry = json!({ "id": behaviour.id, "name": behaviour.mnemonic, "operands": operands, "description": behaviour.doc });
        (entry, vec![both_ways(behaviour.id), behaviour.mnemonic.into(), behaviour.doc.into()])
    });
    Listing {
        name: "behaviours",
        header: &[" id", "behaviour", "what it does"],
        entries: entries.collect(),
    }
}

fn fields() -> Listing {
    let entries = FIELDS.iter().map(|field| {
        let name = field.name.to_ascii_lowercase();
        let exact_after = match field.contract {
            Contract::Pass => Some("pass"),
            Contract::Frame => Some("frame"),
            Contract::Kept | Contract::Scratch => None,
        };
        let entry = json!({
            "address": field.address, "length": field.len, "name": name, "exact_after": exact_after, "description": field.meaning,
        });
        let (address, length) = (format!("${:04X}", field.address), format!("{:>3}", field.len));
        (entry, vec![address, length, name, exact_after.unwrap_or_default().into(), field.meaning.into()])
    });
    Listing {
        name: "fields",
        header: &["address", "bytes", "field", "exact after", "meaning"],
        entries: entries.collect(),
    }
}

fn tunables(game: &Game) -> Listing {
    // A whole number is written with no point, as in a script.
    let number = |it: f64| if it.fract() == 0.0 { json!(it as i64) } else { json!(it) };
    let entries = tuning::all().map(|tunable| {
        let (value, allowed) = (tunable.read(&game.data().tables), tunable.allowed_in(game.data()));
        let description = tunable.description();
        let mut entry =
            json!({ "owner": tunable.owner, "name": tunable.name, "description": description });
        let mut row = [format!("{}={value}", tunable.name), tunable.unit().takes(&allowed)];
        entry["value"] = match value {
            _ if value == tuning::Value::TAKEN_OVER => {
                entry["taken_over"] = true.into();
                row = [tunable.name.into(), "taken over by a patch".into()];
                Value::Null
            }
            tuning::Value::Number(it) => number(it),
            tuning::Value::Bytes(_) => value.to_string().into(),
        };
        match allowed {
            Allowed::Choices(ref choices) => {
                entry["choices"] = choices.iter().copied().map(number).collect()
            }
            Allowed::Range { min, max, .. } => {
                (entry["min"], entry["max"]) = (number(min), number(max))
            }
        }
        entry["addresses"] = tunable.addresses().into();
        let [setting, takes] = row;
        (entry, vec![tunable.owner.into(), setting, takes, description])
    });
    Listing {
        name: "tunables",
        header: &["owner", "constant", "takes", "meaning"],
        entries: entries.collect(),
    }
}
