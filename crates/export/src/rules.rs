//! The accounts of what sprites and the hero do. They are plain Python, so that they say it exactly, and so that
//! tests can run them against the engine. Each takes its numbers from the game.

use crate::{fixes, hero};
use faxsprite_engine::data::tables::{self, *};
use faxsprite_engine::data::{Animation, Table, Tables};
use faxsprite_engine::ram::layout::NONE;
use faxsprite_engine::tuning::{OWNERS, Owner, Value};
use faxsprite_engine::{GameData, special, travel};
use faxsprite_play::Game;
use std::collections::BTreeSet;
use std::fmt::Write;
use std::sync::LazyLock;

/// What is no one sprite's own. Each part has its anchor on the page, and its title.
pub const SHARED: [(&str, &str, &str); 11] = [
    ("state", "The state", include_str!("rules/state.py")),
    ("moves", "A whole frame, and how the hero moves", include_str!("rules/hero.py")),
    ("fights", "Hitting and being hit", include_str!("rules/fight.py")),
    ("spells", "Spells", include_str!("rules/spells.py")),
    ("items", "Items", include_str!("rules/items.py")),
    ("travel", "Screens, doors and blocks that change", include_str!("rules/travel.py")),
    ("events", "Events and traces", include_str!("rules/events.py")),
    ("scripts", "The sprites' turns, and scripts", include_str!("rules/frame.py")),
    ("moving", "How sprites move", include_str!("rules/moving.py")),
    (
        "added",
        "The opcodes that faxsprite adds, which the game itself does not need",
        include_str!("rules/added.py"),
    ),
    ("primitives", "What those ask of the game", include_str!("rules/primitives.py")),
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
pub fn program(game: &Game) -> String {
    let data = game.data();
    let limits = String::from_iter(crate::limits(game).iter().map(|it| format!("\n\n{it}")));
    let title = format!(
        "\"\"\"How this game's hero and sprites act. Written by `faxsprite export`.{limits}\"\"\"\n\n"
    );
    let shared = SHARED.map(|(.., text)| text.trim_end().to_owned()).into_iter();
    let constants = OWNERS.iter().map(|owner| constants(owner, data));
    let parts = shared.chain(functions().map(String::from)).chain(constants).chain([numbers(game)]);
    title + &Vec::from_iter(parts).join("\n\n\n") + "\n"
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
    let mut bytes = data.tables.entries(table);
    if table == SPELL_RIGHT_LIMITS {
        // Spent spells, up to kind 7, read past its end.
        bytes = (0..8).map(|kind| data.tables.get(table, kind)).collect();
    }
    format!("# {}\n{} = {}", table.meaning, table.name, list(bytes, ""))
}

fn grips(tables: &Tables) -> String {
    let [across, down] = hero::grips(tables).map(|lists| {
        String::from_iter(lists.into_iter().map(|it| format!("    {},\n", list(it, "    "))))
    });
    format!(
        "# by twice the weapon, plus 1 with a shield: its x offset in 8 poses, facing left and right\n\
         WEAPON_ACROSS = [\n{across}]\n\
         # by weapon: its y offset in 8 poses\nWEAPON_DOWN = [\n{down}]\n"
    )
}

/// The numbers that are neither a table nor a constant that can be tuned.
fn loose_numbers(game: &Game) -> String {
    let (data, truth) = (game.data(), |is_so| if is_so { "True" } else { "False" });
    let fixes = fixes::of(game).map(|(name, is_so)| format!("    {name} = {}\n", truth(is_so)));
    let events = special::numbers(data).map(|(name, value)| format!("    {name} = {value}\n"));
    let disarms = truth(travel::puts_weapon_away(data));
    let category = data.category(NONE).map_or("", |category| category.name());
    let [width, height] = data.tables.pair(TARGET_SIZES, NONE);
    let [experience, drop] = [EXPERIENCE_REWARDS, DROPS].map(|it| data.tables.get(it, NONE));
    format!(
        "class Fixes:  # common in hacks; the game itself has none of them\n{}\n\n\
         class Screens:\n{}    buildings_put_weapon_away = {disarms}\n\n\n\
         class Vanished:  # what the tables give for a free slot, past their ends\n    \
         category = {category:?}\n    target = [{width}, {height}]\n    \
         experience = {experience}\n    drop = {drop}\n\n\n",
        fixes.concat(),
        events.concat()
    )
}

/// Each constant that this game has no number for, as `Class.name`, with the USA game's value.
pub fn unknown_constants(data: &GameData) -> Vec<(String, Value)> {
    let usa = Tables::blank();
    let all = OWNERS.iter().flat_map(|owner| owner.tunables.iter().map(move |it| (owner, it)));
    let unknown = all.filter(|(_, it)| !matches!(it.read(&data.tables), Value::Number(_)));
    unknown
        .map(|(owner, it)| (format!("{}.{}", class_name(owner), it.name), it.read(&usa)))
        .collect()
}

fn stand_ins(data: &GameData) -> String {
    let lines = unknown_constants(data).into_iter().filter_map(|(name, value)| match value {
        Value::Number(number) => Some(format!("    {name} = {number}\n")),
        _ => None,
    });
    format!(
        "def assume_usa() -> None:\n    \
         \"\"\"Gives the constants that are None the USA game's values, so that the rules run.\"\"\"\n\
         {}\n\n",
        String::from_iter(lines)
    )
}

/// Every table that a rule uses, the scripts, and each kind's category and animation.
pub fn numbers(game: &Game) -> String {
    let data = game.data();
    let rules = String::from_iter(SHARED.map(|(.., text)| text).into_iter().chain(OWN));
    let mut text = loose_numbers(game) + &stand_ins(data);
    text.extend(tables_in(&rules).map(|it| table(it, data) + "\n"));
    text += &grips(&data.tables);
    text += "# by weapon: its damage alone, with the pendant, with the glove, and with both\n";
    _ = writeln!(text, "BLOWS = {:?}", [0, 1, 2, 3].map(|weapon| fixes::blows(game, weapon)));
    let by_kind = |name: &dyn Fn(u8) -> Option<&'static str>| {
        list(
            (0..data.tables.kind_count()).map(|id| format!("{:?}", name(id).unwrap_or_default())),
            "",
        )
    };
    let categories = by_kind(&|id| data.category(id).map(|category| category.name()));
    let animations = by_kind(&|id| data.animations[usize::from(id)].map(Animation::name));
    _ = write!(text, "CATEGORY_OF = {categories}\nANIMATION_OF = {animations}\n");

    let copies = data.tables.ids().filter(|&id| data.tables.model(id) != id);
    let models = Vec::from_iter(copies.map(|id| format!("{id}: {}", data.tables.model(id))));
    text += "# by kind: the one that a script has made it a copy of\n";
    _ = writeln!(text, "MODEL_OF: dict[int, int] = {{{}}}", models.join(", "));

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
