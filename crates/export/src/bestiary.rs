//! The page that shows every sprite. It has no script, and `maud` escapes all text.

use crate::specimen::Specimen;
use crate::{aseprite, rules, world};
use faxsprite_engine::GameData;
use faxsprite_engine::data::{Category, Loot};
use faxsprite_engine::isa::BEHAVIOURS;
use faxsprite_engine::tuning::{self, OWNERS};
use faxsprite_picture::sheet::Layout;
use faxsprite_play::Game;
use maud::{DOCTYPE, Markup, PreEscaped, html};

const STYLE: &str = include_str!("bestiary.css");
/// Longer tables are shown once, at the end.
const LONGEST_INLINE_TABLE: u16 = 16;
const SECTIONS: [(Category, &str); 8] = [
    (Category::Monster, "Monsters"),
    (Category::Boss, "Bosses"),
    (Category::Shot, "Shots"),
    (Category::Reward, "Drops"),
    (Category::Item, "Items"),
    (Category::Person, "People"),
    (Category::Effect, "Effects"),
    (Category::Trigger, "Triggers"),
];

pub fn page(game: &Game, title: &str, specimens: &[Specimen]) -> String {
    let data = game.data();
    let sections = SECTIONS.map(|(category, heading)| {
        let is_in = |it: &&Specimen| data.category(it.id).unwrap_or(Category::Effect) == category;
        (heading, Vec::from_iter(specimens.iter().filter(is_in)))
    });
    let sections = || sections.iter().filter(|(_, members)| !members.is_empty());
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { "Bestiary of " (title) }
                style { (PreEscaped(STYLE)) }
            }
            body {
                h1 { "Bestiary of " (title) }
                (preface(game))
                @for (heading, members) in sections() {
                    h2 { (heading) }
                    nav { @for specimen in members { (tile(data, specimen)) } }
                }
                @for specimen in sections().flat_map(|(_, members)| members) { (entry(game, specimen)) }
                (appendix(data))
            }
        }
    };
    page.into_string()
}

fn preface(game: &Game) -> Markup {
    html! {
        p {
            "Each sprite's behaviour is told in plain Python, with this game's numbers. With "
            a href="#rules" { "the rules that all share" }
            ", it is exact to the pixel and the frame; " a href="rules.py" { "rules.py" }
            " is all of it in one file. It leaves out the hero's weapon, spells, shield and hour glass, and sounds. "
            code { "faxsprite diff" } " checks a port against the game."
        }
        p { "The screens are in " a href="world.json" { "world.json" } ", and all tables and constants in " a href="tables.json" { "tables.json" } "." }
        @if !game.edited_routines().is_empty() {
            p.warning {
                "This ROM's code is edited. The films show its own code, but the accounts tell what the retail code does, and may differ in: "
                (game.edited_routines().join(", ")) "."
            }
        }
    }
}

fn anchor(id: u8) -> String {
    format!("sprite-{id}")
}

fn tile(data: &GameData, specimen: &Specimen) -> Markup {
    let first_seen = specimen.sequences.iter().rev().flat_map(|it| &it.steps).find_map(|it| it.0);
    let style = |Layout { width, height, .. }| {
        let (path, left) = (specimen.path("png"), usize::from(first_seen.unwrap_or(0)) * width);
        format!("width:{width}px;height:{height}px;background:url({path}) -{left}px 0")
    };
    html! {
        a href={ "#" (anchor(specimen.id)) } {
            span { @if let Some(layout) = Layout::of(data, specimen.id) { i style=(style(layout)) {} } }
            (specimen.name)
        }
    }
}

fn entry(game: &Game, specimen: &Specimen) -> Markup {
    let (data, id) = (game.data(), specimen.id);
    let script = faxsprite_script::extract_sprite(&data.tables, &data.sprite_names, id);
    let script = script.find(".entrypoint").map_or(&script[..], |start| &script[start..]);
    let is_own = |id: &u8| tuning::of_behaviour(*id).next().is_some();
    let mut own = Vec::from_iter(
        specimen.behaviours.iter().map(|it| it.id).filter(is_own).filter_map(rules::of_behaviour),
    );
    own.dedup();
    own.extend(data.animations[usize::from(id)].and_then(rules::of_animation));
    html! {
        article id=(anchor(id)) {
            h2 { (specimen.name) " " small { "sprite " (id) " · " a href=(specimen.path("json")) { "JSON" } } }
            .columns {
                div {
                    @if specimen.film.is_some() {
                        img.film loading="lazy" width="256" height="240" alt={ (specimen.name) ", moving" } src=(specimen.path("gif"));
                    }
                    @if let Some(layout) = Layout::of(data, id) {
                        a.sheet href=(specimen.path("png")) { img alt="Its poses" height=(layout.height) src=(specimen.path("png")); }
                    }
                    (facts(game, specimen))
                }
                div {
                    h3 { "Its script" }
                    pre { (script.trim_end()) }
                    h3 { "What it does" }
                    ul { @for it in &specimen.behaviours {
                        @if let Some(function) = rules::of_behaviour(it.id) {
                            li { a href={ "#behaviour-" (it.id) } { (it.mnemonic) } ": " (rules::summary(function)) }
                        }
                    } }
                    (account(data, &own))
                }
            }
        }
    }
}

fn facts(game: &Game, specimen: &Specimen) -> Markup {
    let (data, id) = (game.data(), specimen.id);
    let resisted = aseprite::spell_damage(data, id).filter(|&(_, share)| share < 1.0);
    let resisted = Vec::from_iter(resisted.map(|(spell, share)| {
        format!("{spell} ({})", if share > 0.0 { "half" } else { "no damage" })
    }));
    html! {
        dl {
            @for (name, value) in aseprite::stats(data, id) { dt { (name) } dd { (value) } }
            @if let Some(loot) = Loot::of(&data.tables, id) { dt { "drop" } dd { (loot) } }
            @if !resisted.is_empty() { dt { "resists" } dd { (resisted.join(", ")) } }
            @for (name, [x, y, width, height]) in aseprite::boxes(data, specimen) {
                dt { (name) } dd { (width) " by " (height) " at " (x) "," (y) }
            }
            @if !specimen.makes.is_empty() {
                dt { "makes" }
                dd { @for &made in &specimen.makes { a href={ "#" (anchor(made)) } { (game.sprite_name(made)) } " " } }
            }
            dt { "lives on" }
            dd {
                @for on in specimen.homes.chunk_by(|one, next| one.0 == next.0) {
                    @let places = Vec::from_iter(on.iter().map(|(_, at)| format!("{},{}", at.x, at.y)));
                    a href=(world::picture_path(on[0].0)) title={ (game.screen_name(on[0].0)) " at " (places.join(" and ")) } { (on[0].0) } " "
                }
                @if specimen.homes.is_empty() { "no screen" }
            }
        }
    }
}

/// Some functions, with the constants and short tables that they use.
fn account(data: &GameData, functions: &[&str]) -> Markup {
    let text = functions.join("\n");
    let tables = rules::tables_in(&text).filter(|table| table.len <= LONGEST_INLINE_TABLE);
    html! {
        @for function in functions { (rule(function)) }
        @for owner in rules::owners_in(&text) { (rule(&rules::constants(owner, data))) }
        @for table in tables { (rule(&rules::table(table, data))) }
    }
}

fn appendix(data: &GameData) -> Markup {
    let ids = |function| {
        BEHAVIOURS
            .iter()
            .map(|it| it.id)
            .filter(move |&id| rules::of_behaviour(id) == Some(function))
    };
    html! {
        h2 #rules { "The rules that all share" }
        @for (heading, text) in rules::SHARED { h3 { (heading) } (rule(text)) }
        h2 { "All behaviours and animations" }
        @for function in rules::functions() {
            @for id in ids(function) { span id={ "behaviour-" (id) } {} }
            (rule(function))
        }
        h2 { "All constants" }
        @for owner in OWNERS { (rule(&rules::constants(owner, data))) }
        h2 { "Tables" }
        (rule(&rules::numbers(data)))
    }
}

/// Python, with its comments set apart.
fn rule(text: &str) -> Markup {
    let mut is_in_docstring = false;
    let lines = text.trim_end().split_inclusive('\n').map(|line| {
        let quotes = line.matches("\"\"\"").count();
        let is_prose = is_in_docstring || quotes > 0;
        is_in_docstring ^= quotes == 1;
        line.split_at(if is_prose { 0 } else { line.find('#').unwrap_or(line.len()) })
    });
    html! { pre.rule { @for (code, comment) in lines { (code) @if !comment.is_empty() { em { (comment) } } } } }
}
