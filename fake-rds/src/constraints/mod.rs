//! The constraints that AWS states for input members, as `data/constraints/checked.txt` has them.
//!
//! They are checked before the action's handler runs. The other tables in that folder list what
//! handlers enforce, and what nothing does.

mod characters;
mod path;
mod rule;
mod stored;
mod subject;
pub mod table;

use crate::base::error::{Error, Result};
use crate::call::Call;
use subject::Subject;
use table::Row;

/// Refuses a call that breaks a constraint. It marks no member as read.
pub fn check(call: &Call) -> Result<()> {
    let mut rows = call.given().flat_map(|member| table::rows(call.action(), member)).peekable();
    if rows.peek().is_none() {
        return Ok(());
    }
    let Some(subject) = Subject::of(call) else { return Ok(()) };
    rows.try_for_each(|row| check_row(row, &subject))
}

fn check_row(row: &Row, subject: &Subject) -> Result<()> {
    if !row.applies_to(subject) {
        return Ok(());
    }
    for value in subject.asked(row.member) {
        // Controllers send unchanged values again, and an import may bring unusual ones.
        if subject.keeps(row.member, value) {
            continue;
        }
        if let Some(complaint) = row.complaint(value, subject) {
            return Err(Error::new(row.code, complaint));
        }
    }
    Ok(())
}
