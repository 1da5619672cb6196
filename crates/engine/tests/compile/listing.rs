//! Tidies a routine's 6502 code, and writes it out.

use std::fmt::Write;

#[derive(Clone, PartialEq)]
pub enum Line {
    /// An instruction, or a directive.
    Plain(String),
    Label(String),
    /// With its condition, such as `eq`.
    Branch(&'static str, String),
}

impl Line {
    fn text(&self) -> &str {
        if let Line::Plain(text) = self { text } else { "" }
    }

    fn target(&self) -> Option<&str> {
        if let Line::Branch(_, to) = self { Some(to) } else { self.text().strip_prefix("jmp ") }
    }

    fn is_label(&self, name: &str) -> bool {
        matches!(self, Line::Label(own) if own == name)
    }

    /// The most bytes that it can take.
    fn size(&self) -> usize {
        match (self, self.text().split_once(' ')) {
            (Line::Branch(..), _) => 5,
            (Line::Label(_), _) => 0,
            _ if self.text().starts_with('.') => 0,
            (_, None) => 1,
            (_, Some((_, it))) if it.starts_with('#') || it.starts_with('$') && it.len() == 3 => 2,
            _ => 3,
        }
    }
}

pub fn opposite(condition: &str) -> &'static str {
    let pairs = [("eq", "ne"), ("ne", "eq"), ("cc", "cs"), ("cs", "cc")];
    pairs.into_iter().find(|pair| pair.0 == condition).expect("one of the four").1
}

pub fn listing(mut lines: Vec<Line>) -> String {
    while let Some((at, (count, shorter))) =
        (0..lines.len()).find_map(|at| Some((at, shortened(&lines, at)?)))
    {
        lines.splice(at..at + count, shorter);
    }
    let mut text = String::new();
    for (index, line) in lines.iter().enumerate() {
        _ = match line {
            Line::Label(name) => writeln!(text, "{name}:"),
            Line::Plain(line) if line.starts_with('.') => writeln!(text, "{line}"),
            Line::Plain(line) => writeln!(text, "        {line}"),
            Line::Branch(condition, to) => {
                let there = lines.iter().position(|it| it.is_label(to)).expect("it has its label");
                let between = &lines[index.min(there)..=index.max(there)];
                if between.iter().map(Line::size).sum::<usize>() < 128 {
                    writeln!(text, "        b{condition} {to}")
                } else {
                    let (past, other) = (format!("{to}_{index}"), opposite(condition));
                    writeln!(text, "        b{other} {past}\n        jmp {to}\n{past}:")
                }
            }
        };
    }
    text
}

/// How many of the lines from here on can give way, and to what.
fn shortened(lines: &[Line], at: usize) -> Option<(usize, Vec<Line>)> {
    let is_label = |line: &&Line| matches!(line, Line::Label(_));
    let comes_next = |rest: &[Line], to| rest.iter().take_while(is_label).any(|it| it.is_label(to));
    let returns = |to| {
        let after = lines.iter().skip_while(|it| !it.is_label(to)).find(|it| !is_label(it));
        after.is_some_and(|line| line.text() == "rts")
    };
    let (first, rest) = lines[at..].split_first()?;
    let (text, next) = (first.text(), rest.first());
    let (mnemonic, operand) = text.split_once(' ').unwrap_or((text, ""));
    // A load also sets the flags, for a branch.
    let reloads = |rest: &[Line]| {
        rest.first().is_some_and(|it| it.text().strip_prefix("lda ") == Some(operand))
            && !matches!(rest.get(1), Some(Line::Branch(..)))
    };
    Some(match (first, mnemonic) {
        (Line::Label(name), _) if lines.iter().all(|it| it.target() != Some(name)) => (1, vec![]),
        (Line::Branch(condition, past), _) => {
            let to = next?.text().strip_prefix("jmp ").filter(|_| comes_next(&rest[1..], past))?;
            lines.iter().find(|it| it.is_label(to))?;
            (2, vec![Line::Branch(opposite(condition), to.into())])
        }
        (_, "jmp" | "rts") if next?.size() > 0 => (2, vec![first.clone()]),
        (_, "jmp") if comes_next(rest, operand) => (1, vec![]),
        (_, "jmp") if returns(operand) => (1, vec![Line::Plain("rts".into())]),
        (_, "jsr") if next?.text() == "rts" => (2, vec![Line::Plain(format!("jmp {operand}"))]),
        (_, "sta") if reloads(rest) => (2, vec![first.clone()]),
        (_, "lda") if next?.text().starts_with("sta") && reloads(&rest[1..]) => {
            (3, lines[at..at + 2].into())
        }
        _ => return None,
    })
}
