//! Reads `checked.txt`, and finds the rows that concern a member.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde_json::Value;

use super::path::is_spelt;
use super::rule::Rule;
use super::subject::Subject;

pub const CHECKED: &str = include_str!("../../data/constraints/checked.txt");
const SETS: &str = include_str!("../../data/constraints/sets.txt");
const ANY: &str = "*";

/// One constraint on one member.
pub struct Row {
    actions: Vec<&'static str>,
    /// Its dotted name.
    pub member: &'static str,
    engines: Vec<&'static str>,
    rule: Rule,
    condition: Option<Condition>,
    pub code: &'static str,
}

/// A rule holds only while another member has one of these values.
struct Condition {
    member: &'static str,
    values: Vec<&'static str>,
}

/// By the first part of the member's name.
static ROWS: LazyLock<BTreeMap<&str, Vec<Row>>> = LazyLock::new(|| {
    let mut rows = BTreeMap::<_, Vec<_>>::new();
    for cells in lines(CHECKED) {
        for member in words(cells[1]) {
            let row = Row::new(&cells, member)
                .unwrap_or_else(|| panic!("not a row of constraints: {cells:?}"));
            let outermost = member.split_once('.').map_or(member, |(first, _)| first);
            rows.entry(outermost).or_default().push(row);
        }
    }
    rows
});

static NAMED_SETS: LazyLock<BTreeMap<&str, &str>> =
    LazyLock::new(|| lines(SETS).map(|cells| (cells[0], cells[1])).collect());

pub fn rows(action: &'static str, member: &str) -> impl Iterator<Item = &'static Row> + use<> {
    let rows = ROWS.get(member).into_iter().flatten();
    rows.filter(move |row| row.actions == [ANY] || row.actions.contains(&action))
}

/// The cells of each line of a table.
pub fn lines(table: &'static str) -> impl Iterator<Item = Vec<&'static str>> {
    let rows = table.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    rows.map(|line| line.split('|').map(str::trim).collect())
}

/// The words of a cell, with each `@set` replaced by its own.
pub fn words(cell: &'static str) -> Vec<&'static str> {
    let expand = |word: &'static str| match word.strip_prefix('@') {
        Some(set) => words(NAMED_SETS[set]),
        None => vec![word],
    };
    cell.split_whitespace().flat_map(expand).collect()
}

/// The two commonest codes have short names.
pub fn code_named(cell: &str) -> &str {
    match cell {
        "value" => "InvalidParameterValue",
        "combination" => "InvalidParameterCombination",
        code => code,
    }
}

impl Row {
    fn new(cells: &[&'static str], member: &'static str) -> Option<Self> {
        let [actions, _, engines, rule, code, _refused, _accepted, _evidence] = *cells else {
            return None;
        };
        let (rule, condition) = match rule.split_once(" if ") {
            Some((rule, condition)) => (rule, Some(Condition::new(condition)?)),
            None => (rule, None),
        };
        let (name, arguments) = rule.split_once(' ').unwrap_or((rule, ""));
        let code = code_named(code);
        let rule = Rule::new(name, words(arguments))?;
        Some(Self {
            actions: words(actions),
            member,
            engines: words(engines),
            rule,
            condition,
            code,
        })
    }

    pub fn applies_to(&self, subject: &Subject) -> bool {
        let is_for_engine = subject.engine.is_some_and(|engine| {
            self.engines.contains(&engine.name) || self.engines.contains(&engine.product())
        });
        (is_for_engine || self.engines == [ANY])
            && self.condition.as_ref().is_none_or(|condition| condition.holds(subject))
    }

    /// The message of the refusal, if the value breaks the rule.
    pub fn complaint(&self, value: &Value, subject: &Subject) -> Option<String> {
        let fault = self.rule.fault(self.member, value, subject)?;
        let mut message = format!("{} {fault}", self.member);
        if let Some(engine) = subject.engine.filter(|_| self.engines != [ANY]) {
            message += &format!(" for {}", engine.name);
        }
        if let Some(condition) = &self.condition {
            message += &format!(" with this {}", condition.member);
        }
        Some(message + ".")
    }
}

impl Condition {
    fn new(text: &'static str) -> Option<Self> {
        let (member, values) = text.split_once(" is ")?;
        Some(Self { member, values: words(values) })
    }

    fn holds(&self, subject: &Subject) -> bool {
        match subject.setting(self.member) {
            Some(value) => self.values.iter().any(|word| *word == ANY || is_spelt(value, word)),
            None => self.values.contains(&"absent"),
        }
    }
}
