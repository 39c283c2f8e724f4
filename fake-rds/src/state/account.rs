//! The ids that belong to the account and to services other than RDS. The fake has no EC2, KMS or
//! IAM: it derives their ids from the seed, so they are stable without being stored.

use xxhash_rust::xxh3::xxh3_128_with_seed;

use crate::base::error::{Error, Result, ensure};
use crate::base::partition::Partition;
use crate::catalog::regions;

/// The account that owns every resource.
pub const ACCOUNT: &str = "123456789012";

/// The account as one region sees it.
#[derive(Clone, Copy)]
pub struct Account<'a> {
    pub seed: u64,
    pub region: &'a str,
}

pub fn uuid(bits: u128) -> String {
    uuid::Uuid::from_u128(bits).to_string()
}

/// Puts items in an order that is arbitrary, but the same for the same seed and items.
pub fn scramble<T>(seed: u64, items: &mut [T], name: impl Fn(&T) -> &str) {
    items.sort_by_cached_key(|item| xxh3_128_with_seed(name(item).as_bytes(), seed));
}

impl Account<'_> {
    fn hash(&self, label: &str) -> u128 {
        xxh3_128_with_seed(format!("{} {label}", self.region).as_bytes(), self.seed)
    }

    pub fn hex(&self, label: &str, digits: usize) -> String {
        format!("{:032x}", self.hash(label))[..digits].to_owned()
    }

    pub fn ec2_id(&self, prefix: &str, label: &str) -> String {
        format!("{prefix}-0{}", self.hex(&format!("{prefix} {label}"), 16))
    }

    /// `role` is empty for an instance, or else such as `cluster-ro-`.
    pub fn address(&self, name: &str, role: &str) -> String {
        let host = format!("{name}.{role}c{}", self.hex("dns", 11));
        let Partition { name: partition, domain } = self.partition();
        match partition {
            // China puts the service before the region.
            "aws-cn" => format!("{host}.rds.{}.{domain}", self.region),
            _ => format!("{host}.{}.rds.{domain}", self.region),
        }
    }

    pub fn partition(&self) -> Partition {
        Partition::of(self.region)
    }

    /// The ARN of something that another service holds for this account in this region.
    pub fn arn(&self, service: &str, resource: &str) -> String {
        format!("arn:{}:{service}:{}:{ACCOUNT}:{resource}", self.partition().name, self.region)
    }

    pub fn hosted_zone(&self) -> String {
        let made_up = || format!("Z{}", self.hex("hosted zone", 13).to_uppercase());
        regions::find(self.region).hosted_zone.map_or_else(made_up, str::to_owned)
    }

    /// The key ARN behind an alias, an alias ARN, a key id or a key ARN.
    pub fn key_arn(&self, key: &str) -> Result<String> {
        let arn = |id: &str| self.arn("kms", &format!("key/{id}"));
        let is_arn = key.starts_with("arn:") && key.split(':').nth(2) == Some("kms");
        let name = if is_arn { key.splitn(6, ':').nth(5).unwrap_or_default() } else { key };
        let is_id = |id: &str| {
            let digits = id.trim_start_matches("mrk-").replace('-', "");
            digits.len() == 32 && digits.chars().all(|c| c.is_ascii_hexdigit())
        };
        match name.split_once('/') {
            Some(("alias", alias)) if !alias.is_empty() => Ok(arn(&uuid(self.hash(name)))),
            Some(("key", id)) if is_arn && !id.is_empty() => Ok(key.to_owned()),
            None if is_id(name) => Ok(arn(name)),
            _ => Err(Error::new(
                "KMSKeyNotAccessibleFault",
                format!("The KMS key {key} does not exist or cannot be used."),
            )),
        }
    }
}

pub fn check_role(arn: &str) -> Result<()> {
    ensure(arn.starts_with("arn:") && arn.contains(":role/"), || {
        Error::value("IAM role ARN value is invalid or does not include the required permissions.")
    })
}

pub fn is_ec2_id(prefix: &str, id: &str) -> bool {
    let rest = id.strip_prefix(prefix).and_then(|rest| rest.strip_prefix('-'));
    rest.is_some_and(|rest| {
        !rest.is_empty() && rest.chars().all(|c| c.is_ascii_alphanumeric() || c == '-')
    })
}
