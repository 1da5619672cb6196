//! The summary for a terminal.

use super::{Group, Report};
use crate::count;
use crate::sweep::{Finding, Kind};
use faxsprite_engine::data::Category;
use std::fmt::{self, Formatter};

const MOST_FINDINGS: usize = 40;
/// A shuffled game has dozens of small findings, which would bury those that matter.
const MOST_BESIDE_BASELINE: usize = 10;
const MOST_GROUPS: usize = 8;

impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "Swept {}: {}", printable(self.title), self.scope())?;
        self.baseline_note().map_or(Ok(()), |note| writeln!(f, "{note}"))?;
        self.write_as_placed(f)?;
        self.write_swaps(f)?;
        writeln!(f, "\nNot tried:")?;
        self.not_tried().iter().try_for_each(|gap| writeln!(f, "  {gap}"))
    }
}

impl Report<'_> {
    fn write_swaps(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if self.sweep.monsters.is_empty() {
            return Ok(());
        }
        let swapped = &self.outcome.findings[self.as_placed().len()..];
        writeln!(f, "\nWith another monster in a placement: {}", count(swapped.len(), "finding"))?;
        if !self.has_swaps() {
            return Ok(());
        }
        for kind in self.kinds() {
            let found = swapped.iter().filter(|found| found.kind == kind).count();
            writeln!(f, "  {:<14}  {found}", kind.code())?;
        }
        writeln!(f, "\nMonsters that suit the fewest placements:")?;
        for group in self.by_monster().iter().take(MOST_GROUPS) {
            let name = self.game.sprite_name(group.findings[0].subject.id);
            self.write_group(f, &name, group, self.outcome.placements)?;
        }
        writeln!(f, "\nPlacements that suit the fewest monsters:")?;
        for group in self.by_placement().iter().take(MOST_GROUPS) {
            let subject = group.findings[0].subject;
            let name = format!("{} at {},{}", subject.screen, subject.x, subject.y);
            self.write_group(f, &name, group, self.sweep.monsters.len().max(group.subjects))?;
        }
        Ok(())
    }

    fn write_as_placed(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (blocking, lesser) = self.by_gravity();
        let is_fought = |found: &&Finding| {
            let is_boss = self.game.data().category(found.subject.id) == Some(Category::Boss);
            found.kill.is_some() || is_boss && found.kind == Kind::NeverMoves
        };
        let (stuck, lesser): (Vec<_>, Vec<_>) = lesser.into_iter().partition(is_fought);
        let (mut heading, is_harmless) = ("As placed", blocking.is_empty() && !stuck.is_empty());
        for (title, findings) in
            [("Can make the game unplayable", blocking), ("Stuck bosses and guards", stuck)]
        {
            if !findings.is_empty() {
                writeln!(f, "\n{title}: {}", count(findings.len(), "finding"))?;
                self.write_findings(f, &findings)?;
                heading = "Also as placed";
            }
        }
        if is_harmless {
            writeln!(f, "  Not blocking: each was killed, or guards nothing known to be needed.")?;
        }
        writeln!(f, "\n{heading}: {}", count(lesser.len(), "finding"))?;
        if self.outcome.in_baseline.is_some() && lesser.len() > MOST_BESIDE_BASELINE {
            for kind in lesser.chunk_by(|one, next| one.kind == next.kind) {
                writeln!(f, "  {:<14}  {}", kind[0].kind.code(), kind.len())?;
            }
            writeln!(f, "  A report lists them.")?;
        } else {
            self.write_findings(f, &lesser)?;
        }
        Ok(())
    }

    fn write_findings(&self, f: &mut Formatter<'_>, findings: &[&Finding]) -> fmt::Result {
        for found in findings.iter().take(MOST_FINDINGS) {
            let line =
                format!("{}: {}", found.subject.describe(self.game), found.message(self.game));
            writeln!(f, "  {:<14}  {}", found.kind.code(), printable(&line))?;
        }
        if findings.len() > MOST_FINDINGS {
            writeln!(f, "  and {} more, which a report lists", findings.len() - MOST_FINDINGS)?;
        }
        Ok(())
    }

    fn write_group(
        &self,
        f: &mut Formatter<'_>,
        name: &str,
        group: &Group,
        of: usize,
    ) -> fmt::Result {
        let counts =
            self.kinds().into_iter().map(|kind| (kind.code(), group.of_kind(kind).count()));
        let counts: Vec<_> =
            counts.filter(|&(_, n)| n > 0).map(|(code, n)| format!("{code} {n}")).collect();
        let name = printable(name);
        writeln!(f, "  {name:<16}  {:>3} of {of} bad: {}", group.subjects, counts.join(", "))
    }
}

/// Text that cannot steer a terminal.
fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}
