//! What a behaviour of the fake rests on, for a report that blames a controller.

use std::fmt::{self, Display, Formatter};

use crate::base::error::{Error, ErrorClass};
use crate::constraints::table::{CHECKED, code_named, lines, words};

const BEHAVIOURS: &str = include_str!("../data/behaviours.txt");
const SIDE_EFFECTS: &str = include_str!("../data/side-effects.txt");
const IN_HANDLERS: &str = include_str!("../data/constraints/in-handlers.txt");

/// The classes of evidence, from the weakest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Evidence {
    /// No source is on record.
    Guess,
    /// Seen in a public export, script or bug report.
    Reported,
    /// Stated by AWS.
    Documented,
    /// Seen in a response from RDS.
    Recorded,
}

impl Evidence {
    /// The last cell of a table's row.
    fn of_row(cells: &[&str]) -> Self {
        match cells.last() {
            Some(&"recorded") => Self::Recorded,
            Some(&"documented") => Self::Documented,
            Some(&"reported") => Self::Reported,
            _ => Self::Guess,
        }
    }
}

impl Display for Evidence {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

/// Something that the fake does. Where several rows of a table may be the reason, the weakest counts.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Behaviour {
    /// A sentence in Markdown, without its full stop. It holds none of the caller's text.
    pub text: String,
    /// How well real RDS is known to do the same.
    pub evidence: Evidence,
}

impl Behaviour {
    /// Filling in a member that a request leaves out.
    pub fn of_default(member: &str) -> Self {
        let row = rows_about("default", member).next();
        Self {
            text: format!("RDS fills in `{member}` where it is left out"),
            evidence: row.map_or(Evidence::Guess, |cells| Evidence::of_row(&cells)),
        }
    }

    /// Having no way to modify a member, which the API's model shows.
    pub fn of_fixed_member(member: &str) -> Self {
        Self { text: format!("`{member}` is fixed at creation"), evidence: Evidence::Documented }
    }

    /// The ways in which a member reads back other than as it was sent.
    pub fn of_value(member: &str) -> Vec<Self> {
        Self::listed("value", member)
    }

    /// What an action does, whatever its input.
    pub fn of_action(action: &str) -> Vec<Self> {
        Self::listed("action", action)
    }

    /// What a fault does, by its name, where real RDS may not do the same.
    pub fn of_fault(fault: &str) -> Vec<Self> {
        Self::listed("fault", fault)
    }

    /// When a change to this member of a database's Modify applies.
    pub fn of_change(action: &str, member: &str) -> Option<Self> {
        let databases = match action {
            "ModifyDBInstance" => ["instance", "member"],
            "ModifyDBCluster" => ["aurora", "multi-az"],
            _ => return None,
        };
        let is_meant = |cells: &Vec<&'static str>| {
            cells[1] == member && words(cells[0]).iter().any(|word| databases.contains(word))
        };
        let row =
            lines(SIDE_EFFECTS).filter(is_meant).min_by_key(|cells| Evidence::of_row(cells))?;
        let when = match row[4] {
            "at-once" => "shows at once",
            "soon" => "starts within a minute",
            "window" => "waits for the maintenance window, or for `ApplyImmediately`",
            _ => return None,
        };
        let text = format!("A change of `{member}` {when}");
        Some(Self { text, evidence: Evidence::of_row(&row) })
    }

    /// A refusal is traced to the constraints on the members that its message names.
    pub fn of_refusal(action: &str, error: &Error) -> Self {
        let is_meant = |cells: &Vec<&'static str>| {
            let is_named = |member: &&str| error.message.contains(member);
            (cells[0] == "*" || words(cells[0]).contains(&action))
                && code_named(cells[4]) == error.code
                && words(cells[1]).iter().any(is_named)
        };
        let rows = lines(CHECKED).chain(lines(IN_HANDLERS)).filter(is_meant);
        let of_rows = rows.map(|cells| Evidence::of_row(&cells)).min();
        let listed = || {
            let is_quoted = |cells: &Vec<&str>| error.message.contains(cells[2]);
            rows_about("refusal", &error.code).find(is_quoted).map(|cells| Evidence::of_row(&cells))
        };

        let evidence = match error.class() {
            ErrorClass::NotFound | ErrorClass::AlreadyExists | ErrorClass::MissingParameter => {
                Evidence::Documented
            }
            _ => listed().or(of_rows).unwrap_or(Evidence::Guess),
        };
        Self { text: format!("`{action}` is refused with `{}`", error.code), evidence }
    }

    fn listed(subject: &str, name: &str) -> Vec<Self> {
        let behaviour = |cells: Vec<&str>| Self {
            text: format!("`{name}` {}", cells[2]),
            evidence: Evidence::of_row(&cells),
        };
        rows_about(subject, name).map(behaviour).collect()
    }
}

fn rows_about(subject: &str, name: &str) -> impl Iterator<Item = Vec<&'static str>> {
    lines(BEHAVIOURS).filter(move |cells| cells[0] == subject && words(cells[1]).contains(&name))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::api::request::Request;

    #[test]
    fn each_row_names_what_the_api_has() {
        let members: Vec<_> = Request::actions().flat_map(Request::members).collect();
        for cells in lines(BEHAVIOURS) {
            for name in words(cells[1]) {
                let is_known = match cells[0] {
                    "action" => Request::is_implemented(name),
                    "refusal" => name.starts_with("Invalid"),
                    "fault" => name == "stale-read",
                    _ => members.contains(&name),
                };
                assert!(is_known && cells.len() == 4, "{name} in {cells:?}");
            }
        }
    }

    #[test]
    fn what_no_row_covers_is_a_guess() {
        assert_eq!(Behaviour::of_default("Port").evidence, Evidence::Recorded);
        assert_eq!(Behaviour::of_default("Timezone").evidence, Evidence::Guess);

        let evidence =
            |message| Behaviour::of_refusal("CreateDBInstance", &Error::value(message)).evidence;
        assert_eq!(
            evidence("DBInstanceIdentifier must start with a letter."),
            Evidence::Documented
        );
        assert_eq!(evidence("Something else."), Evidence::Guess);
    }

    #[test]
    fn the_weakest_row_of_a_change_counts() {
        let evidence = |member| Behaviour::of_change("ModifyDBInstance", member).unwrap().evidence;
        assert_eq!(evidence("DBInstanceClass"), Evidence::Documented);
        assert_eq!(evidence("LicenseModel"), Evidence::Guess);
    }
}
