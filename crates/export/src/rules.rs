//! The accounts of what sprites do. They are plain Python, so that they say it exactly, and so that
//! tests can run them against the engine. Each takes its numbers from the game.

use faxsprite_engine::GameData;
use faxsprite_engine::data::tables::{self, SCRIPT_POINTERS, SCRIPT_REGION_1, SCRIPT_REGION_2};
use faxsprite_engine::data::{Animation, Table};
use faxsprite_engine::tuning::{OWNERS, Owner, Value};
use std::collections::BTreeSet;
use std::fmt::Write;
use std::sync::LazyLock;

/// What all sprites share, each part with its title.
pub const SHARED: [(&str, &str); 5] = [
    ("The state", include_str!("rules/state.py")),
    ("A frame, and scripts", include_str!("rules/frame.py")),
    ("Moving", include_str!("rules/moving.py")),
    ("The opcodes that faxsprite adds", include_str!("rules/added.py")),
    ("What those ask of the game", include_str!("rules/primitives.py")),
];
/// Functions with two blank lines between them, each for some behaviours or one animation.
const OWN: [&str; 5] = [
    include_str!("rules/general.py"),
    include_str!("rules/monsters.py"),
    include_str!("rules/bosses.py"),
    include_str!("rules/things.py"),
    include_str!("rules/poses.py"),
];
const WIDTH: usize = 88;

pub fn functions() -> impl Iterator<Item = &'static str> {
    static FUNCTIONS: LazyLock<Vec<&str>> = LazyLock::new(|| {
        OWN.into_iter().flat_map(|file| file.split("\n\n\n")).map(str::trim_end).collect()
    });
    FUNCTIONS.iter().copied()
}

pub fn of_behaviour(id: u8) -> Option<&'static str> {
    let id = format!("0x{id:02X}");
    functions().find(|text| text.lines().next().is_some_and(|mark| mark.contains(&id)))
}

pub fn of_animation(animation: Animation) -> Option<&'static str> {
    let mark = format!("@animation(\"{}\")", animation.name());
    functions().find(|text| text.starts_with(&mark))
}

/// The first line of a function's description.
pub fn summary(function: &str) -> &str {
    function.split("\"\"\"").nth(1).and_then(|text| text.lines().next()).unwrap_or_default()
}

/// All of the rules, as one module.
pub fn program(data: &GameData) -> String {
    let title = "\"\"\"How this game's sprites move. Written by `faxsprite export`.\"\"\"\n\n";
    let shared = SHARED.map(|(_, text)| text.trim_end().to_owned()).into_iter();
    let constants = OWNERS.iter().map(|owner| constants(owner, data));
    let parts = shared.chain(functions().map(String::from)).chain(constants).chain([numbers(data)]);
    title.to_owned() + &Vec::from_iter(parts).join("\n\n\n") + "\n"
}

/// Those whose constants a function uses.
pub fn owners_in(text: &str) -> impl Iterator<Item = &'static Owner> {
    let code: String = text.lines().skip(1).flat_map(|line| [line, "\n"]).collect();
    OWNERS.iter().copied().filter(move |owner| {
        let name = class_name(owner);
        code.contains(&format!("{name}.")) || code.contains(&format!("= {name}\n"))
    })
}

pub fn tables_in(text: &str) -> impl Iterator<Item = Table> {
    let words =
        BTreeSet::from_iter(text.split(|letter: char| !letter.is_alphanumeric() && letter != '_'));
    tables::ALL.iter().copied().filter(move |table| words.contains(table.name))
}

fn class_name(owner: &Owner) -> String {
    owner.name.split('-').map(|word| word[..1].to_uppercase() + &word[1..]).collect()
}

pub fn constants(owner: &Owner, data: &GameData) -> String {
    let lines = owner.tunables.iter().map(|tunable| match tunable.read(&data.tables) {
        Value::Number(number) => {
            format!("\n    {} = {number}  # {}", tunable.name, tunable.description())
        }
        value if value == Value::TAKEN_OVER => {
            format!("\n    {} = None  # Taken over by a patch. {}", tunable.name, tunable.doc)
        }
        bytes => format!(
            "\n    {} = None  # This ROM has {bytes}, which no one number stands for. {}",
            tunable.name, tunable.doc
        ),
    });
    format!("class {}:{}", class_name(owner), String::from_iter(lines))
}

pub fn table(table: Table, data: &GameData) -> String {
    format!("# {}\n{} = {}", table.meaning, table.name, list(data.tables.entries(table), ""))
}

/// Every table that a rule uses, the scripts, and each kind's category and animation.
pub fn numbers(data: &GameData) -> String {
    let rules = String::from_iter(SHARED.map(|(_, text)| text).into_iter().chain(OWN));
    let mut text = String::from_iter(tables_in(&rules).map(|it| table(it, data) + "\n"));
    let by_kind = |name: &dyn Fn(u8) -> Option<&'static str>| {
        list(
            (0..data.tables.kind_count()).map(|id| format!("{:?}", name(id).unwrap_or_default())),
            "",
        )
    };
    let categories = by_kind(&|id| data.category(id).map(|category| category.name()));
    let animations = by_kind(&|id| data.animations[usize::from(id)].map(Animation::name));
    _ = write!(text, "CATEGORY_OF = {categories}\nANIMATION_OF = {animations}\n");

    text += "# by kind: the steps of the animations that its script gives it\n";
    text += "STEPS: dict[int, list[int]] = {\n";
    for (id, start) in data.tables.ids().filter_map(|id| Some((id, data.tables.steps_of(id)?))) {
        let bytes = (start..).take(data.tables.at(start).into()).map(|at| data.tables.at(at));
        _ = writeln!(text, "    {id}: {},", list(bytes, "    "));
    }
    text += "}\n";

    let entries = data.tables.ids().map(|id| data.tables.word(SCRIPT_POINTERS, id));
    let reached = faxsprite_script::script_bytes(&data.tables, entries);
    let is_script = |&address: &u16| {
        reached[usize::from(address)]
            || SCRIPT_REGION_1.contains(address)
            || SCRIPT_REGION_2.contains(address)
    };
    text += "# the bytes of the scripts, from each of these addresses on\nSCRIPTS = {\n";
    for run in
        Vec::from_iter((0..u16::MAX).filter(is_script)).chunk_by(|one, next| one + 1 == *next)
    {
        let bytes = run.iter().map(|&address| data.tables.at(address));
        _ = writeln!(text, "    0x{:04X}: {},", run[0], list(bytes, "    "));
    }
    text + "}"
}

fn list(items: impl IntoIterator<Item = impl ToString>, margin: &str) -> String {
    let mut lines = vec![String::new()];
    for item in items.into_iter().map(|item| item.to_string() + ", ") {
        match lines.last_mut() {
            Some(line) if margin.len() + line.len() + item.len() < WIDTH - 4 => *line += &item,
            _ => lines.push(item),
        }
    }
    match &lines[..] {
        [line] => format!("[{}]", line.trim_end_matches(", ")),
        _ => {
            let lines = lines.iter().map(|line| format!("{margin}    {}\n", line.trim_end()));
            format!("[\n{}{margin}]", String::from_iter(lines))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use faxsprite_engine::isa::BEHAVIOURS;

    #[test]
    fn every_behaviour_and_animation_has_an_account() {
        let behaviours = BEHAVIOURS.iter().filter(|it| of_behaviour(it.id).is_none());
        let animations = Animation::ALL.iter().filter(|&&it| of_animation(it).is_none());
        let lacking = behaviours.map(|it| it.mnemonic).chain(animations.map(|it| it.name()));
        assert_eq!(Vec::from_iter(lacking), [""; 0]);
    }
}
