//! The results as a table, as JSON and as a page.

use super::{Ending, Series, names};
use crate::count;
use crate::page::{data_link, page};
use faxsprite_picture::{Gif, Options};
use faxsprite_play::Game;
use maud::{Markup, html};
use serde_json::{Value, json};
use std::fmt;

const VERSION: u32 = 1;
const CAVEAT: &str = "The player is a model, and has not been measured against people. Compare \
                      its figures with each other.";
const HEADINGS: [&str; 6] = ["gear", "player", "wins", "health lost", "time to win", "hit by"];
/// How many kinds a row of the table names.
const HITTERS: usize = 3;
/// The page shows no more of a fight than this.
const LONGEST_FILM: u32 = 30 * 60;

pub struct Report<'a> {
    /// What was played, with no local path in it.
    pub title: &'a str,
    pub game: &'a Game,
    pub series: &'a [Series],
    /// The same series of another game or scene.
    pub baseline: Option<(&'a Game, &'a [Series])>,
}

impl Report<'_> {
    pub fn pairs(&self) -> impl Iterator<Item = (&Series, Option<&Series>)> {
        (0..).zip(self.series).map(|(at, it)| (it, self.baseline.and_then(|(_, old)| old.get(at))))
    }

    pub fn scope(&self) -> String {
        let tries = count(self.series.first().map_or(0, |it| it.fights.len()), "fight");
        let foes = |game, series: &[Series]| {
            names(game, series.iter().take(1).flat_map(|it| it.foes.clone()))
        };
        let baseline = self.baseline.map(|(game, series)| {
            format!(" In brackets is the change from the baseline's {}.", foes(game, series))
        });
        let (foes, baseline) = (foes(self.game, self.series), baseline.unwrap_or_default());
        format!("Each row is {tries} against {foes}.{baseline}")
    }

    pub fn cells(&self, series: &Series, old: Option<&Series>) -> [String; 6] {
        let figure = |of: &dyn Fn(&Series) -> Option<f64>, unit: &str| {
            // The change is that of the figures as they are shown.
            let shown = |series| of(series).map(|figure| figure.round_ties_even() as i64);
            let Some(now) = shown(series) else { return "-".into() };
            let change = old.and_then(shown).map(|old| format!(" ({:+})", now - old));
            format!("{now}{unit}{}", change.unwrap_or_default())
        };
        let hitters = series.hitters().into_iter().take(HITTERS);
        let hitters =
            hitters.map(|(id, hits, _)| format!("{} {hits:.1}x", self.game.sprite_name(id)));
        [
            series.gear.clone(),
            series.skill.name.into(),
            figure(&|it| Some(100.0 * it.share(Ending::Won)), "%"),
            figure(&|it| Some(it.health_lost()), ""),
            figure(&Series::seconds_to_win, " s"),
            Vec::from_iter(hitters).join(", "),
        ]
    }

    /// What ended the fights that were neither won nor lost.
    pub fn notes(&self) -> Vec<String> {
        let fights = |ending| {
            self.series.iter().flat_map(|it| &it.fights).filter(|it| it.ending == ending).count()
        };
        let causes = [
            (Ending::Left, "the hero was pushed off the screen, or took a door by mistake"),
            (Ending::TimedOut, "the time ran out: he found no way to the monster, or no opening"),
        ];
        let told = causes.into_iter().filter(|&(ending, _)| fights(ending) > 0);
        told.map(|(ending, cause)| format!("In {}, {cause}.", count(fights(ending), "fight")))
            .collect()
    }

    pub fn json(&self) -> Value {
        let record = |game: &Game, it: &Series| {
            let hitter = |(id, hits, damage)| json!({ "id": id, "name": game.sprite_name(id), "hits": hits, "damage": damage });
            json!({
                "gear": it.gear, "player": it.skill.name, "fights": it.fights.len(),
                "foes": Vec::from_iter(it.foes.iter().map(|&id| game.sprite_name(id))),
                "won": it.share(Ending::Won), "died": it.share(Ending::Died),
                "left": it.share(Ending::Left), "timed_out": it.share(Ending::TimedOut),
                "health_lost": it.health_lost(), "seconds_to_win": it.seconds_to_win(),
                "hit_by": Vec::from_iter(it.hitters().into_iter().map(hitter)),
            })
        };
        let all =
            |game, series: &[Series]| Vec::from_iter(series.iter().map(|it| record(game, it)));
        json!({
            "version": VERSION, "game": self.title, "results": all(self.game, self.series),
            "baseline": self.baseline.map(|(game, series)| all(game, series)),
        })
    }

    pub fn html(&self) -> String {
        let bar =
            |class: &str, series: &Series, old: Option<&Series>, of: &dyn Fn(&Series) -> f64| {
                let share = |it: &Series| format!("--share: {:.1}%", 100.0 * of(it));
                html! { .bar.(class) style=(share(series)) {
                    (format!("{:.0}%", 100.0 * of(series)))
                    @if let Some(old) = old { i style=(share(old)) title="the baseline" {} }
                } }
            };
        let body = html! {
            p.quiet { (self.scope()) " " (CAVEAT) }
            .chart {
                span {} b { "Wins" } b { "Health lost" }
                @for (series, old) in self.pairs() {
                    span { (series.gear) ": " (series.skill.name) }
                    (bar("wins", series, old, &|it| it.share(Ending::Won)))
                    (bar("health", series, old, &|it| it.health_lost() / f64::from(it.health.max(1))))
                }
            }
            @if self.baseline.is_some() { p.quiet { "A white line marks the baseline." } }
            h2 { "Figures" }
            table {
                tr { @for heading in HEADINGS { th { (heading) } } }
                @for (series, old) in self.pairs() { tr { @for cell in self.cells(series, old) { td { (cell) } } } }
            }
            @for note in self.notes() { p { (note) } }
            (self.film().unwrap_or_default())
        };
        page(&format!("Balance of {}", self.title), body)
    }

    /// The middle player's, with the first gear.
    pub fn typical(&self) -> Option<(&Series, &super::Fight)> {
        let series = self.series.get(1)?;
        Some((series, series.typical()?))
    }

    fn film(&self) -> Option<Markup> {
        let (series, fight) = self.typical()?;
        let (mut session, options) = (fight.recording.begin(self.game).ok()?, Options::default());
        let mut gif = Gif::new(Vec::new(), &session.picture(&options)).ok()?;
        let frames = fight.recording.length().min(LONGEST_FILM);
        _ = fight
            .recording
            .play_to(&mut session, frames, |it| gif.push(&it.picture(&options)).is_ok());
        Some(html! {
            h2 { "A typical fight" }
            img width="512" alt="The fight" src=(data_link("image/gif", &gif.finish().ok()?));
            p.quiet {
                "The " (series.skill.name) " player, with " (series.gear) ". He loses " (fight.damage / 256) " health."
                @if frames < fight.recording.length() { " These are its first 30 seconds." }
            }
        })
    }
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows = self.pairs().map(|(series, old)| self.cells(series, old));
        let rows = Vec::from_iter([HEADINGS.map(String::from)].into_iter().chain(rows));
        let width = |column: usize| rows.iter().map(|row| row[column].len()).max().unwrap_or(0);
        writeln!(f, "Balance of {}. {}\n", self.title, self.scope())?;
        for row in &rows {
            let cells = (0..).zip(row).map(|(at, cell)| format!("  {cell:0$}", width(at)));
            writeln!(f, "{}", String::from_iter(cells).trim_end())?;
        }
        writeln!(f)?;
        self.notes().iter().try_for_each(|note| writeln!(f, "{note}"))?;
        writeln!(f, "{CAVEAT}")
    }
}
