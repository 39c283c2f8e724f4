//! What a call that assumes a role may hold. The limits are those of STS's model.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::time::Duration;

use serde_json::{Map, Value};

use super::{ASSUME, Assumption, Session};
use crate::api::query::Form;
use crate::base::error::{Error, Result, ensure};
use crate::base::time::Time;

const USUAL_SECONDS: u64 = 3600;
/// For a web identity that names no session.
const USUAL_SESSION: &str = "rds-sim";

/// Which characters a text may have.
type Alphabet = fn(char) -> bool;

const ANY: Alphabet = |_| true;
const DIGITS: Alphabet = |c| c.is_ascii_digit();
const NAME: Alphabet = |c| c.is_ascii_alphanumeric() || "_+=,.@-".contains(c);
const PATH: Alphabet = |c| NAME(c) || ":/".contains(c);
const TAG: Alphabet =
    |c| c.is_alphanumeric() || (c.is_whitespace() && !c.is_control()) || "_.:/=+-@".contains(c);

pub fn is_name(text: &str) -> bool {
    !text.is_empty() && text.chars().all(NAME)
}

pub fn read(action: &'static str, form: &Form, signed_at: Option<Time>) -> Result<Assumption> {
    let input = Input(form);
    let role = input.required("RoleArn", 20..=2048, ANY)?;
    let name;
    let mut source_identity = None;
    if action == ASSUME {
        name = input.required("RoleSessionName", 2..=64, NAME)?;
        source_identity = input.text("SourceIdentity", 2..=256, NAME)?;
        input.text("ExternalId", 2..=1224, PATH)?;
        input.text("SerialNumber", 9..=256, PATH)?;
        input.text("TokenCode", 6..=6, DIGITS)?;
        input.check_tags()?;
    } else {
        name = input.text("RoleSessionName", 2..=64, NAME)?.unwrap_or(USUAL_SESSION);
        input.required("WebIdentityToken", 4..=20_000, ANY)?;
        input.text("ProviderId", 4..=2048, ANY)?;
    }
    input.check_policies()?;

    let seconds = input.number("DurationSeconds", 900..=43_200)?.unwrap_or(USUAL_SECONDS);
    let least_token_size = input.number("MinimumSessionTokenSize", 0..=4096)?.unwrap_or(0);
    Ok(Assumption {
        action,
        session: Session::new(role, name)
            .ok_or_else(|| invalid(format!("RoleArn {role} is not the ARN of a role.")))?,
        lasts: Duration::from_secs(seconds),
        least_token_size: least_token_size as usize,
        source_identity: source_identity.map(str::to_owned),
        signed_at,
    })
}

fn invalid(why: String) -> Error {
    Error::new("ValidationError", why)
}

struct Input<'a>(&'a Form<'a>);

impl<'a> Input<'a> {
    /// The refusal does not quote the text, which may be a token.
    fn text(
        &self,
        member: &str,
        length: RangeInclusive<usize>,
        alphabet: Alphabet,
    ) -> Result<Option<&'a str>> {
        let Some(text) = self.0.get(member) else { return Ok(None) };
        ensure(length.contains(&text.chars().count()), || {
            invalid(format!(
                "{member} must have {} to {} characters.",
                length.start(),
                length.end()
            ))
        })?;
        ensure(text.chars().all(alphabet), || {
            invalid(format!("{member} has a character that it may not have."))
        })?;
        Ok(Some(text))
    }

    fn required(
        &self,
        member: &str,
        length: RangeInclusive<usize>,
        alphabet: Alphabet,
    ) -> Result<&'a str> {
        self.text(member, length, alphabet)?
            .ok_or_else(|| invalid(format!("{member} must be provided.")))
    }

    fn number(&self, member: &str, range: RangeInclusive<u64>) -> Result<Option<u64>> {
        let parse = |text: &str| {
            text.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
                invalid(format!("{member} must be from {} to {}.", range.start(), range.end()))
            })
        };
        self.0.get(member).map(parse).transpose()
    }

    /// The paths of a list's items. Each is known by `part`, which is empty in a list of texts.
    fn items(&self, list: &str, part: &str, most: usize) -> Result<Vec<String>> {
        let paths = (1..).map(|index| format!("{list}.member.{index}"));
        let items: Vec<_> =
            paths.take_while(|path| self.0.get(&format!("{path}{part}")).is_some()).collect();
        ensure(items.len() <= most, || invalid(format!("{list} can have {most} items at most.")))?;
        Ok(items)
    }

    fn check_tags(&self) -> Result<()> {
        let mut keys = BTreeSet::new();
        for tag in self.items("Tags", ".Key", 50)? {
            let key = self.required(&format!("{tag}.Key"), 1..=128, TAG)?;
            self.required(&format!("{tag}.Value"), 0..=256, TAG)?;
            ensure(keys.insert(key.to_lowercase()), || {
                Error::value(format!(
                    "The tag {key} is given twice. Case does not tell keys apart."
                ))
            })?;
        }
        for key in self.items("TransitiveTagKeys", "", 50)? {
            self.required(&key, 1..=128, TAG)?;
        }
        Ok(())
    }

    fn check_policies(&self) -> Result<()> {
        for policy in self.items("PolicyArns", ".arn", 10)? {
            self.required(&format!("{policy}.arn"), 20..=2048, ANY)?;
        }
        let is_object = |text| serde_json::from_str::<Map<String, Value>>(text).is_ok();
        ensure(self.0.get("Policy").is_none_or(is_object), || {
            Error::new("MalformedPolicyDocument", "Policy must be a JSON object.")
        })
    }
}
