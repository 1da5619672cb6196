//! The constants of the game's code, as `extract`, an editor and the manual show them.

use crate::bytecode::instructions_from;
use faxsprite_engine::data::Tables;
use faxsprite_engine::data::sprite_ids::GAME_NAMES;
use faxsprite_engine::data::tables::SCRIPT_POINTERS;
use faxsprite_engine::isa::BEHAVIOURS;
use faxsprite_engine::tuning::{self, Allowed, OWNERS, Owner, Tunable, Unit, Value};
use std::sync::LazyLock;

/// A `.tune` line is ended before it grows past this.
const LINE_WIDTH: usize = 100;

static USA: LazyLock<Tables> = LazyLock::new(Tables::blank);

/// The owners of the constants that the behaviours in a sprite's script use.
pub fn owners_in_script(tables: &Tables, id: u8) -> Vec<&'static Owner> {
    let instructions = instructions_from(tables, [tables.word(SCRIPT_POINTERS, id)]);
    let ids = Vec::from_iter(instructions.values().filter_map(|each| Some(each.behaviour?.id)));
    let is_used = |owner: &&Owner| owner.behaviours.iter().any(|id| ids.contains(id));
    OWNERS.iter().copied().filter(is_used).collect()
}

/// The lines that set these owners' constants as `tables` have them, where the USA game differs.
pub(crate) fn lines(tables: &Tables, owners: &[&Owner], names: &[String]) -> Vec<String> {
    let changes = tuning::changes(tables);
    let mut lines: Vec<String> = Vec::new();
    for owner in owners {
        let start = format!(".tune {} ", owner.name);
        for (tunable, value) in changes.iter().filter(|(tunable, _)| tunable.owner == owner.name) {
            let setting = format!("{}={value}", tunable.name);
            let has_room =
                |line: &str| !line.contains(';') && line.len() + setting.len() < LINE_WIDTH;
            // A sprite goes by its number, so that the file builds whatever the names are.
            match (sprite_of(tunable, value).and_then(|id| names.get(id)), lines.last_mut()) {
                (Some(name), _) if !name.is_empty() => {
                    lines.push(format!("{start}{setting} ; {name}"))
                }
                (_, Some(line)) if line.starts_with(&start) && has_room(line) => {
                    *line += &format!(" {setting}")
                }
                _ => lines.push(format!("{start}{setting}")),
            }
        }
    }
    lines
}

fn sprite_of(tunable: &Tunable, value: &Value) -> Option<usize> {
    match *value {
        Value::Number(id) if tunable.unit() == Unit::Sprite => Some(id as usize),
        _ => None,
    }
}

/// Its value in the USA game, if it is not an entry of a table.
fn usa_value(tunable: &Tunable) -> Option<String> {
    let value = Value::Number(tunable.usa?);
    let name = sprite_of(tunable, &value).and_then(|id| GAME_NAMES.get(id));
    Some(name.map_or(value.to_string(), |name| (*name).to_owned()))
}

/// The numbers that it can take, if they are few.
pub(crate) fn choices(tunable: &'static Tunable) -> Vec<f64> {
    match tunable.allowed(&USA) {
        Allowed::Choices(choices) => choices,
        Allowed::Range { .. } => Vec::new(),
    }
}

pub(crate) fn explain(tunable: &'static Tunable) -> String {
    let usa = usa_value(tunable).map(|value| format!(" The game has {value}."));
    let (name, description, allowed) = (tunable.name, tunable.description(), tunable.allowed(&USA));
    format!("`{name}`: {description}\n\nIt takes {allowed}.{}", usa.unwrap_or_default())
}

pub(crate) fn explain_owner(owner: &Owner) -> String {
    let head = format!("`.tune {}`\n\n{}\n", owner.name, owner.doc);
    owner.tunables.iter().fold(head, |text, tunable| {
        let usa = usa_value(tunable).map(|value| format!("={value}")).unwrap_or_default();
        format!("{text}\n- `{}{usa}`: {}", tunable.name, tunable.doc)
    })
}

/// A sentence that points from a behaviour to its constants, if it has any.
pub(crate) fn pointer(behaviour: u8) -> Option<String> {
    let owners =
        Vec::from_iter(tuning::of_behaviour(behaviour).map(|it| format!("`.tune {}`", it.name)));
    (!owners.is_empty()).then(|| format!("Its numbers are set with {}.", owners.join(" and ")))
}

/// The text of `docs/tunables.md`.
pub fn tunables_reference() -> String {
    let links = Vec::from_iter(OWNERS.iter().map(|it| format!("[{0}](#{0})", it.name)));
    let links = Vec::from_iter(links.chunks(4).map(|line| line.join(", ")));
    let sections = Vec::from_iter(OWNERS.iter().map(|owner| section(owner)));
    include_str!("tunables.md")
        .replace("{count}", &tuning::all().count().to_string())
        .replace("{owners}", &links.join(",\n"))
        .replace("{sections}", &sections.join("\n\n"))
}

fn section(owner: &'static Owner) -> String {
    let mnemonic = |&id: &u8| format!("`{}`", BEHAVIOURS[usize::from(id)].mnemonic);
    let users = match Vec::from_iter(owner.behaviours.iter().map(mnemonic)) {
        users if (1..=4).contains(&users.len()) => format!("\nUsed by {}.", users.join(", ")),
        _ => String::new(),
    };
    let head = "| Name | USA | Takes | Unit | Meaning |\n|---|---|---|---|---|";
    let head = format!("## {}\n\n{}{users}\n\n{head}", owner.name, owner.doc);
    owner.tunables.iter().fold(head, |table, tunable| {
        let takes = tunable.unit().takes(&tunable.allowed(&USA));
        let usa = usa_value(tunable).unwrap_or("table".into());
        let Tunable { name, doc, .. } = tunable;
        format!("{table}\n| `{name}` | {usa} | {takes} | {} | {doc} |", tunable.unit().words())
    })
}
