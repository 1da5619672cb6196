//! The report as a page.

use super::{Group, Report};
use crate::count;
use crate::page::{data_link, page};
use crate::sweep::{Finding, Kind, Subject};
use faxsprite_engine::hitbox;
use faxsprite_picture::{Image, Options, PathOverlay, Paths};
use maud::{Markup, html};

/// These keep the page under a megabyte or so.
const MOST_PICTURES: usize = 60;
const EXAMPLES_OF_A_KIND: usize = 4;
const MOST_PLACEMENTS: usize = 25;

impl Report<'_> {
    pub fn html(&self) -> String {
        let body = html! {
            p.quiet { (self.scope()) " " (self.baseline_note().unwrap_or_default()) }
            (self.totals())
            (self.placed_section())
            @if self.has_swaps() {
                (self.monster_section())
                (self.placement_section())
                (self.example_section())
            }
            h2 { "Not tried" }
            ul { @for gap in self.not_tried() { li { (gap) } } }
            p.quiet {
                "Save a scene where the sweep was run, and replay it with " code { "faxsprite run SCENE.toml" } ". "
                code { "faxsprite sweep --scenes DIR" } " writes the scene of every finding."
            }
        };
        page(&format!("Sweep of {}", self.title), body)
    }

    fn totals(&self) -> Markup {
        let total = |kind, placed| {
            let findings = self.outcome.findings.iter();
            findings.filter(|found| found.kind == kind && found.subject.placed == placed).count()
        };
        html! {
            .totals { @for kind in Kind::ALL {
                div class=(kind.code()) {
                    span.kind { (kind.title()) }
                    b.quiet[total(kind, true) == 0] { (total(kind, true)) }
                    small { "as placed" }
                    @if self.has_swaps() { small { (total(kind, false)) " if swapped" } }
                }
            } }
        }
    }

    fn placed_section(&self) -> Markup {
        let (blocking, placed) = self.by_gravity();
        let (pictured, listed) = placed.split_at(placed.len().min(MOST_PICTURES));
        html! {
            @if !blocking.is_empty() {
                h2 { "Can make the game unplayable: " (count(blocking.len(), "finding")) }
                .cards { @for found in &blocking { (self.card(found)) } }
            }
            h2 { "As placed: " (count(placed.len(), "finding")) }
            .cards { @for found in pictured { (self.card(found)) } }
            ul { @for found in listed {
                li { (found.subject.describe(self.game)) ": " (found.message(self.game)) " " (self.scene_link(found)) }
            } }
        }
    }

    fn monster_section(&self) -> Markup {
        let row = |group: &Group| {
            let id = group.findings[0].subject.id;
            let portrait = faxsprite_picture::sprite_thumbnail(self.game.data(), id);
            let label = html! {
                span.portrait { @if let Some(image) = portrait { img alt="" src=(png_link(&image)); } }
                (self.game.sprite_name(id))
            };
            self.ranking_row(group, label, self.outcome.placements, |found| spot(found.subject))
        };
        html! {
            h2 { "Monsters that suit the fewest placements" }
            p.quiet { "Open a row for the placements to avoid, as AREA:SCREEN@X,Y." }
            (self.ranking("monster", self.by_monster().iter().map(row)))
        }
    }

    fn placement_section(&self) -> Markup {
        let row = |group: &Group| {
            let Subject { screen, x, y, .. } = group.findings[0].subject;
            let label = html! { (self.game.screen_name(screen)) " at " (x) "," (y) };
            let tried = self.sweep.monsters.len().max(group.subjects);
            self.ranking_row(group, label, tried, |found| {
                self.game.sprite_name(found.subject.id).into()
            })
        };
        html! {
            h2 { "Placements that suit the fewest monsters" }
            (self.ranking("placement", self.by_placement().iter().take(MOST_PLACEMENTS).map(row)))
        }
    }

    /// A few of each kind, spread over the game.
    fn example_section(&self) -> Markup {
        let swapped = &self.outcome.findings[self.as_placed().len()..];
        let examples = swapped
            .chunk_by(|one, next| one.kind == next.kind)
            .flat_map(|kind| kind.iter().step_by(kind.len().div_ceil(EXAMPLES_OF_A_KIND)));
        html! {
            h2 { "Examples of swaps" }
            .cards { @for found in examples { (self.card(found)) } }
        }
    }

    fn ranking(&self, heading: &str, rows: impl Iterator<Item = Markup>) -> Markup {
        html! {
            .ranking {
                .row.quiet {
                    span.label { (heading) }
                    span.share { "with trouble" }
                    @for kind in self.kinds() { span class=(kind.code()) { span.kind { (kind.title()) } } }
                }
                @for row in rows { (row) }
            }
        }
    }

    fn ranking_row(
        &self,
        group: &Group,
        label: Markup,
        tried: usize,
        name: impl Fn(&Finding) -> String,
    ) -> Markup {
        let lists: Vec<(Kind, Vec<String>)> = self
            .kinds()
            .into_iter()
            .map(|kind| (kind, group.of_kind(kind).map(&name).collect()))
            .collect();
        html! {
            details {
                summary.row {
                    span.label { (label) }
                    span.share { progress max=(tried) value=(group.subjects) {} (group.subjects) " of " (tried) }
                    @for (_, names) in &lists { span { @if !names.is_empty() { (names.len()) } } }
                }
                @for (kind, names) in lists.iter().filter(|(_, names)| !names.is_empty()) {
                    p class=(kind.code()) { span.kind { (kind.title()) } " " (names.join("  ")) }
                }
            }
        }
    }

    fn card(&self, found: &Finding) -> Markup {
        html! {
            figure class=(found.kind.code()) {
                (self.picture(found).unwrap_or_default())
                figcaption {
                    span.kind { (found.kind.title()) }
                    b { (found.subject.describe(self.game)) }
                    (found.message(self.game)) " " (self.scene_link(found))
                }
            }
        }
    }

    fn scene_link(&self, found: &Finding) -> Markup {
        let scene = found.scene(self.game, self.base).to_string();
        html! { a download=(found.file_name()) href=(data_link("application/toml", scene.as_bytes())) { "Scene" } }
    }

    /// The frame on which it shows, with the paths up to there and a box where the sprite starts.
    fn picture(&self, found: &Finding) -> Option<Markup> {
        let (scene, data) = (found.scene(self.game, self.base), self.game.data());
        let (mut session, mut paths) = (scene.start(self.game).ok()?, Paths::new());
        let bulk = found.subject.slot().map(|slot| hitbox::bulk(session.ram(), data, slot));
        let (width, height) = bulk.map_or((15, 15), |bulk| (bulk.width, bulk.height));
        paths.record(data, session.ram());
        while session.frame() < found.frame && scene.recording.advance(&mut session).is_ok() {
            paths.record(data, session.ram());
        }
        let options = Options { paths: PathOverlay::One(&paths), ..Options::default() };
        let image =
            faxsprite_picture::draw(data, &session.portrait(), session.loaded_graphics(), &options);
        let Subject { x, y, .. } = found.subject;
        let place = format!("left:{x}px;top:{y}px;width:{width}px;height:{height}px");
        Some(
            html! { .shot { img alt=(self.game.screen_name(found.subject.screen)) src=(png_link(&image)); i style=(place) {} } },
        )
    }
}

fn spot(subject: Subject) -> String {
    format!("{}@{},{}", subject.screen, subject.x, subject.y)
}

fn png_link(image: &Image) -> String {
    data_link("image/png", &image.png())
}
