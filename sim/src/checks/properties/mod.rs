//! The checks, one to a module, and the list of them.
//!
//! To add one, implement [`Property`] for a unit struct in a new module, and give it a line in the
//! list. The modules are declared apart from the list because rustfmt does not look for modules
//! inside a macro.

pub mod assertion;
pub mod changes_are_asked_for;
pub mod cloud_matches_manifest;
pub mod data_is_kept;
pub mod deletion_is_honoured;
pub mod faults_leave_no_mark;
pub mod no_lingering_diff;
pub mod nothing_leaks;
pub mod object_outlives_resource;
pub mod others_are_untouched;
pub mod password_matches;
pub mod settles;
pub mod spec_is_preserved;
pub mod status_is_truthful;
pub mod stays_idle;
pub mod writes_are_accepted;

use std::fmt;

use serde::Serialize;

use super::property::Property;

/// Defines [`Check`] and `call_each_check!` from one list.
macro_rules! checks {
    ($($variant:ident => $module:ident::$property:ident,)*) => {
        /// One property of a correct controller. `docs/checks.md` defines each.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
        #[serde(into = "&str")]
        #[non_exhaustive]
        #[allow(missing_docs)]
        pub enum Check {
            $($variant,)*
        }

        impl Check {
            pub(crate) const ALL: [Check; [$(Check::$variant),*].len()] = [$(Check::$variant),*];

            /// Its name in scenarios and reports.
            pub fn name(self) -> &'static str {
                match self {
                    $(Check::$variant => $module::$property::NAME,)*
                }
            }

            pub(crate) fn expectation(self) -> &'static str {
                match self {
                    $(Check::$variant => $module::$property::EXPECTATION,)*
                }
            }

            pub(crate) fn is_optional(self) -> bool {
                match self {
                    $(Check::$variant => $module::$property::IS_OPTIONAL,)*
                }
            }
        }

        /// Calls one hook of [`Property`] on every check, as in `call_each_check!(on_spin(..))`.
        /// The calls are static, so a check that leaves the hook empty costs nothing.
        macro_rules! call_each_check {
            ($hook:ident $arguments:tt) => {{
                $($crate::checks::properties::$module::$property::$hook $arguments;)*
            }};
        }
        pub(super) use call_each_check;
    };
}

// Reports list violations in this order.
checks! {
    OthersAreUntouched => others_are_untouched::OthersAreUntouched,
    DataIsKept => data_is_kept::DataIsKept,
    ChangesAreAskedFor => changes_are_asked_for::ChangesAreAskedFor,
    NoLingeringDiff => no_lingering_diff::NoLingeringDiff,
    WritesAreAccepted => writes_are_accepted::WritesAreAccepted,
    StatusIsTruthful => status_is_truthful::StatusIsTruthful,
    CloudMatchesManifest => cloud_matches_manifest::CloudMatchesManifest,
    SpecIsPreserved => spec_is_preserved::SpecIsPreserved,
    PasswordMatches => password_matches::PasswordMatches,
    DeletionIsHonoured => deletion_is_honoured::DeletionIsHonoured,
    NothingLeaks => nothing_leaks::NothingLeaks,
    ObjectOutlivesResource => object_outlives_resource::ObjectOutlivesResource,
    Settles => settles::Settles,
    StaysIdle => stays_idle::StaysIdle,
    Assertion => assertion::StepsHold,
    FaultsLeaveNoMark => faults_leave_no_mark::FaultsLeaveNoMark,
}

impl From<Check> for &str {
    fn from(check: Check) -> Self {
        check.name()
    }
}

impl fmt::Display for Check {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
