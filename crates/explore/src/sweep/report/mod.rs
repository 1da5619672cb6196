//! A sweep's outcome for people and for programs.

mod html;
mod records;
mod summary;

use super::{Finding, Kind, Outcome, Sweep};
use crate::count;
use faxsprite_formats::Scene;
use faxsprite_play::Game;
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// A finished sweep. It shows as a summary.
#[derive(Clone, Copy)]
pub struct Report<'a> {
    /// What was swept, such as the ROM's file.
    pub title: &'a str,
    pub game: &'a Game,
    /// What each finding's scene starts from: the game, its patches and its scripts.
    pub base: &'a Scene,
    pub sweep: &'a Sweep,
    pub outcome: &'a Outcome,
}

/// The findings of one monster or placement.
struct Group<'a> {
    findings: Vec<&'a Finding>,
    /// How many subjects have any.
    subjects: usize,
}

impl Group<'_> {
    fn of_kind(&self, kind: Kind) -> impl Iterator<Item = &Finding> {
        self.findings.iter().copied().filter(move |found| found.kind == kind)
    }
}

impl<'a> Report<'a> {
    fn as_placed(&self) -> &'a [Finding] {
        let findings = &self.outcome.findings;
        &findings[..findings.partition_point(|found| found.subject.placed)]
    }

    /// Those of the game as it is that can make it impossible to finish, and the others.
    fn by_gravity(&self) -> (Vec<&'a Finding>, Vec<&'a Finding>) {
        self.as_placed().iter().partition(|found| found.blocking)
    }

    /// The kinds that were found at all.
    fn kinds(&self) -> Vec<Kind> {
        let is_found = |&kind: &Kind| self.outcome.findings.iter().any(|found| found.kind == kind);
        Kind::ALL.into_iter().filter(is_found).collect()
    }

    fn has_swaps(&self) -> bool {
        self.as_placed().len() < self.outcome.findings.len()
    }

    fn by_monster(&self) -> Vec<Group<'a>> {
        self.ranked(|found| found.subject.id)
    }

    fn by_placement(&self) -> Vec<Group<'a>> {
        self.ranked(|found| (found.subject.screen, found.subject.placement))
    }

    /// The groups with the most trouble come first.
    fn ranked<Key: Ord>(&self, key: impl Fn(&Finding) -> Key) -> Vec<Group<'a>> {
        let mut groups: BTreeMap<Key, Vec<&Finding>> = BTreeMap::new();
        for found in &self.outcome.findings {
            groups.entry(key(found)).or_default().push(found);
        }
        let group = |mut findings: Vec<&'a Finding>| {
            findings.sort_by_key(|found| found.subject);
            let subjects = findings.chunk_by(|one, next| one.subject == next.subject).count();
            Group { findings, subjects }
        };
        let mut groups: Vec<_> = groups.into_values().map(group).collect();
        groups.sort_by_key(|group| Reverse(group.subjects));
        groups
    }

    /// What was tried, as a sentence.
    fn scope(&self) -> String {
        let placements = count(self.outcome.placements, "placement");
        let who = match self.sweep.monsters.len() {
            0 => format!("{placements} as they are"),
            monsters => format!("{} at {placements}", count(monsters, "monster")),
        };
        let (starts, frames) =
            (count(self.sweep.starts, "start"), count(self.sweep.frames, "frame"));
        format!("{who}, {starts} of {frames} each, on the {} engine.", self.game.engine().name())
    }

    fn baseline_note(&self) -> Option<String> {
        let left_out = self.outcome.in_baseline?;
        Some(format!("Left out: {} that the baseline has too.", count(left_out, "finding")))
    }
}
