//! A sweep's outcome for people and for programs.

mod html;
mod records;
mod summary;

use super::{Finding, Gap, Kind, Outcome, Sweep};
use crate::count;
use faxsprite_formats::Scene;
use faxsprite_play::Game;
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// How many screens of a gap are named.
const MOST_SCREENS: usize = 6;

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
        let buildings = match self.sweep.buildings.len() {
            0 => String::new(),
            buildings => format!(", and {}", count(buildings, "building")),
        };
        let engine = self.game.engine().name();
        format!("{who}{buildings}, {starts} of {frames} each, on the {engine} engine.")
    }

    /// What a lack of findings says nothing about.
    fn not_tried(&self) -> Vec<String> {
        let mut list = vec![
            "whether the game can be finished: its ways, keys, shops and dialogues".to_owned(),
            "fights, deaths and drops, but for the kills that a finding names".to_owned(),
        ];
        let is_left_out = |&screen: &_| {
            super::placed_on(self.game, screen).next().is_some()
                && !self.sweep.all_screens().any(|&swept| swept == screen)
        };
        match self.game.screens().filter(is_left_out).count() {
            0 => {}
            others => list.push(format!("{} with sprites", count(others, "other screen"))),
        }
        for gaps in self.outcome.gaps.chunk_by(|one, next| one.0 == next.0) {
            let screens = count(gaps.len(), "screen");
            let what = match gaps[0].0 {
                Gap::DoesNotLoad => format!("{screens} that could not be loaded"),
                Gap::CutShort => {
                    format!("how sprites move on {screens} that the hero falls out of")
                }
                Gap::NoEntrance => format!("entry damage on {screens} with no known entrance"),
            };
            let names = Vec::from_iter(gaps.iter().take(MOST_SCREENS).map(|gap| gap.1.to_string()));
            let more = if gaps.len() > MOST_SCREENS { ", ..." } else { "" };
            list.push(format!("{what}: {}{more}", names.join(", ")));
        }
        list
    }

    fn baseline_note(&self) -> Option<String> {
        let left_out = self.outcome.in_baseline?;
        Some(format!("Left out: {} that the baseline has too.", count(left_out, "finding")))
    }
}
