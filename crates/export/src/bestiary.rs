//! The page that shows the hero, every sprite and what people say. It has no script, and `maud` escapes all text.

use crate::hero::{self, Sheet};
use crate::specimen::Specimen;
use crate::story::Summary;
use crate::{aseprite, rules, tiled, world};
use faxsprite_engine::GameData;
use faxsprite_engine::data::{Category, Loot};
use faxsprite_engine::gear::{BEST, Thing};
use faxsprite_engine::isa::BEHAVIOURS;
use faxsprite_engine::story::Kind;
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

pub fn page(
    game: &Game,
    title: &str,
    specimens: &[Specimen],
    sheets: &[Sheet],
    dialogues: &[Summary<'_>],
) -> String {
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
                (hero(game, sheets))
                @for specimen in sections().flat_map(|(_, members)| members) { (entry(game, specimen)) }
                (people(game, dialogues))
                (appendix(game))
            }
        }
    };
    page.into_string()
}

fn preface(game: &Game) -> Markup {
    let limits = crate::limits(game);
    html! {
        p {
            "What " a href="#hero" { "the hero" } " and each sprite do is told in plain Python, with this game's numbers. With "
            a href="#rules" { "the rules that all share" }
            ", it is exact to the pixel and the frame" @if !limits.is_empty() { ", with the exceptions below" } "; " a href="rules.py" { "rules.py" }
            " is all of it in one file. " code { "faxsprite diff" } " checks a port against the game."
        }
        p {
            "The hero's gear is in " a href="hero.json" { "hero.json" } ", " a href="#people" { "what people say" }
            " in " a href="story.json" { "story.json" } ", the screens in " a href="world.json" { "world.json" }
            ", and all tables and constants in " a href="tables.json" { "tables.json" } ". The editor Tiled opens each area: "
            @for (number, area) in (0..=u8::MAX).zip(&game.data().areas) {
                @if number > 0 { ", " }
                a href=(tiled::world_path(number)) { (area.name) }
            }
            "."
        }
        @for limit in &limits { p.warning { (limit) } }
    }
}

fn hero(game: &Game, sheets: &[Sheet]) -> Markup {
    // Each armour with the weapon and the shield of its own number.
    let outfit = |number: u8| {
        let has_shield = number != BEST;
        let shield = has_shield.then(|| hero::sheet_name(Thing::new(Kind::Shield, number), false));
        let worn = [Kind::Armour, Kind::Weapon]
            .map(|it| hero::sheet_name(Thing::new(it, number), has_shield));
        worn.into_iter().rev().chain(shield)
    };
    let kinds = [Kind::Weapon, Kind::Armour, Kind::Spell];
    html! {
        article #hero {
            h2 { "The hero " small { a href="hero.json" { "JSON" } } }
            p {
                "His body, weapon and shield are sheets that lie on one another. His rules begin at " code { "play_frame" } ":"
            }
            ul { @for (anchor, heading, _) in &rules::SHARED[..7] { li { a href={ "#" (anchor) } { (heading) } } } }
            @for number in 0..=BEST {
                .sheet.layers { @for name in outfit(number) { img alt=(name) src=(hero::sheet_path(&name)); } }
            }
            .sheet.spells { @for sheet in sheets.iter().filter(|it| it.name.starts_with("spell")) {
                img alt=(sheet.name) title=(sheet.name) src=(hero::sheet_path(&sheet.name));
            } }
            dl { @for thing in kinds.into_iter().flat_map(hero::things) {
                @let stats = hero::stats(game, thing).into_iter().map(|(name, value)| format!("{} {value}", name.replace('_', " ")));
                dt { a href=(hero::sheet_path(&hero::sheet_name(thing, false))) { (thing) } }
                dd { (Vec::from_iter(stats).join(", ")) }
            } }
        }
    }
}

fn people(game: &Game, dialogues: &[Summary<'_>]) -> Markup {
    let priced = |wares: &[(String, u16)]| {
        Vec::from_iter(wares.iter().map(|(item, price)| format!("{item} for {price}")))
    };
    html! {
        h2 #people { "What people say, give and sell " small { a href="story.json" { "JSON" } } }
        @for it in dialogues.iter().filter(|it| !it.people.is_empty()) {
            @let lists = [("gives", it.gives.clone()), ("takes", it.takes.clone()), ("sells", priced(&it.sells)), ("buys", priced(&it.buys))];
            h3 {
                "Dialogue " (it.number) ": "
                @for (index, (screen, placed)) in it.people.iter().enumerate() {
                    @if index > 0 { ", " }
                    (game.sprite_name(placed.id)) " on " a href=(world::picture_path(*screen)) { (screen) }
                }
            }
            dl {
                @for text in &it.says { dt { "says" } dd { (text) } }
                @for (verb, list) in lists.iter().filter(|it| !it.1.is_empty()) { dt { (verb) } dd { (list.join(", ")) } }
                @if !it.is_whole { dt { "and" } dd { "runs code of this hack's own, after which nothing is known" } }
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
                    @if script.contains("blocks") {
                        p { small { "A speed is " code { "blocks" } " + " code { "pixels" } " / 256 pixels a frame. The rules " code { "read" } " it, and the operands after it, in the order written." } }
                    }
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

fn appendix(game: &Game) -> Markup {
    let data = game.data();
    let ids = |function| {
        BEHAVIOURS
            .iter()
            .map(|it| it.id)
            .filter(move |&id| rules::of_behaviour(id) == Some(function))
    };
    html! {
        h2 #rules { "The rules that all share" }
        @for (anchor, heading, text) in rules::SHARED { h3 id=(anchor) { (heading) } (rule(text)) }
        h2 { "All behaviours and animations" }
        @for function in rules::functions() {
            @for id in ids(function) { span id={ "behaviour-" (id) } {} }
            (rule(function))
        }
        h2 { "All constants" }
        @for owner in OWNERS { (rule(&rules::constants(owner, data))) }
        h2 { "Tables" }
        (rule(&rules::numbers(game)))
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
