//! The summary for a terminal.

use super::{Group, Report};
use crate::count;
use std::fmt::{self, Formatter};

const MOST_FINDINGS: usize = 40;
const MOST_GROUPS: usize = 8;

impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "Swept {}: {}", printable(self.title), self.scope())?;
        self.baseline_note().map_or(Ok(()), |note| writeln!(f, "{note}"))?;
        let placed = self.as_placed();
        writeln!(f, "\nAs placed: {}", count(placed.len(), "finding"))?;
        for found in placed.iter().take(MOST_FINDINGS) {
            let line =
                format!("{}: {}", found.subject.describe(self.game), found.message(self.game));
            writeln!(f, "  {:<14}  {}", found.kind.code(), printable(&line))?;
        }
        if placed.len() > MOST_FINDINGS {
            writeln!(f, "  and {} more, which a report lists", placed.len() - MOST_FINDINGS)?;
        }
        if self.sweep.monsters.is_empty() {
            return Ok(());
        }
        let swapped = &self.outcome.findings[placed.len()..];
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
}

impl Report<'_> {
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
