//! Outcomes for people: the text report, and its forms for CI systems and browsers.

mod annotation;
mod bug_report;
pub mod github;
mod html;
mod junit;
pub mod markdown;
mod replay;
pub mod sarif;
mod text;

pub use annotation::{Annotation, Level};
pub use bug_report::bug_report;
pub use html::Page;
pub use junit::JUnit;
pub use replay::{command, quoted};
pub use text::{write_details, write_indented};

/// Something that has no outcome, such as a document that was not checked.
pub struct Unjudged<'a> {
    pub title: &'a str,
    /// Empty if it belongs to no file.
    pub file: &'a str,
    pub reason: &'a str,
    /// The user accepts that it has no verdict, so it is no error.
    pub is_allowed: bool,
}
