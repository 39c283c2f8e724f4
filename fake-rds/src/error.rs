//! RDS's refusals.

use crate::wire::model::MODEL;

const NOT_IMPLEMENTED: &str = "NotImplemented";
const CONNECTION_LOST: &str = "ConnectionLost";

/// A refusal, as it appears in an XML error response.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{code}: {message}")]
#[non_exhaustive]
pub struct Error {
    /// The code that clients match on, such as `DBInstanceNotFound`.
    pub code: String,
    /// The cause, for people.
    pub message: String,
}

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    /// A refusal with this code. Characters that XML cannot carry are replaced.
    pub fn new(code: &str, message: impl AsRef<str>) -> Self {
        let message = message.as_ref().replace(crate::wire::is_unprintable, "?");
        Self { code: code.to_owned(), message }
    }

    pub(crate) fn value(message: impl AsRef<str>) -> Self {
        Self::new("InvalidParameterValue", message)
    }

    pub(crate) fn combination(message: impl AsRef<str>) -> Self {
        Self::new("InvalidParameterCombination", message)
    }

    pub(crate) fn not_implemented(what: impl std::fmt::Display) -> Self {
        Self::new(NOT_IMPLEMENTED, format!("The fake RDS does not implement {what}."))
    }

    /// True when the fake lacks the feature. This says nothing about what real RDS would do.
    pub fn is_not_implemented(&self) -> bool {
        self.code == NOT_IMPLEMENTED
    }

    /// No answer at all. A server closes the connection in place of sending it.
    pub fn connection_lost() -> Self {
        Self::new(CONNECTION_LOST, "The connection closed before the reply came.")
    }

    /// True for [`Error::connection_lost`]: the call may or may not have taken effect.
    pub fn is_connection_lost(&self) -> bool {
        self.code == CONNECTION_LOST
    }

    /// True for the failures after which SDKs send the call again by themselves.
    pub fn is_transient(&self) -> bool {
        self.is_connection_lost() || self.code == "Throttling" || self.status() >= 500
    }

    /// The HTTP status that goes with the code.
    pub fn status(&self) -> u16 {
        match self.code.as_str() {
            "RequestEntityTooLarge" => 413,
            "InternalFailure" => 500,
            "ServiceUnavailable" => 503,
            code => MODEL.errors.get(code).copied().unwrap_or(400),
        }
    }
}

/// Refuses unless `holds`.
pub(crate) fn ensure(holds: bool, refusal: impl FnOnce() -> Error) -> Result<()> {
    if holds { Ok(()) } else { Err(refusal()) }
}
