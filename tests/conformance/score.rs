//! Counts the members of a recording that the fake agrees with. A member is a leaf of the reply.

use std::collections::BTreeMap;

use libtest_mimic::Failed;
use serde_json::{Value, json};

/// The ends of the names of ids, times and random choices. Only their presence counts.
const VOLATILE: &str = "Arn ResourceId RequestId Marker VpcId SubnetIdentifier VpcSecurityGroupId \
    KmsKeyId Address Endpoint Time ValidTill Window AvailabilityZone AvailabilityZones \
    SubnetAvailabilityZone.Name VPCSecurityGroups VpcSecurityGroupIds";
/// Items of a list are paired only if they agree on these.
const IDENTITY: [&str; 5] =
    ["ParameterName", "EngineVersion", "StorageType", "DBInstanceClass", "Key"];

#[derive(Default)]
pub struct Score {
    agreed: usize,
    /// Each member's name, and how it departs.
    differing: Vec<(String, String)>,
    surplus: Vec<(String, String)>,
}

fn text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

impl Score {
    /// `path` is dotted. A list may have been cut in the recording, so the fake's can be longer.
    pub fn of(path: &str, recorded: &Value, fake: &Value) -> Self {
        let mut score = Self::default();
        match (recorded, fake) {
            (Value::Object(members), _) if !members.is_empty() => {
                for (name, member) in members {
                    score.add(Self::of(&format!("{path}.{name}"), member, &fake[name]));
                }
                let extra = fake.as_object().into_iter().flatten();
                for (name, _) in extra.filter(|(name, _)| !members.contains_key(*name)) {
                    score.surplus.push((name.clone(), format!("only the fake has it, in {path}")));
                }
            }
            (Value::Array(items), _) if !items.is_empty() => {
                let mut unpaired: Vec<_> = fake.as_array().into_iter().flatten().collect();
                for item in items {
                    let is_pair = |other: &Value| {
                        IDENTITY.iter().all(|key| item.get(key).is_none_or(|it| *it == other[key]))
                    };
                    let pairs = unpaired.iter().enumerate().filter(|(_, other)| is_pair(other));
                    let scores = pairs.map(|(place, other)| (place, Self::of(path, item, other)));
                    let best = scores.min_by_key(|(_, score)| score.differing.len());
                    score.add(best.map_or_else(
                        || Self::of(path, item, &Value::Null),
                        |(place, best)| (unpaired.remove(place), best).1,
                    ));
                }
            }
            _ => score.leaf(path, recorded, fake),
        }
        score
    }

    fn leaf(&mut self, path: &str, recorded: &Value, fake: &Value) {
        let is_volatile = VOLATILE.split_whitespace().any(|end| path.ends_with(end));
        if !fake.is_null() && (is_volatile || text(recorded) == text(fake)) {
            self.agreed += 1;
        } else {
            let name = path.rsplit('.').find(|name| *name != "member").unwrap_or(path);
            self.differing.push((name.to_owned(), format!("{path} is {recorded}, not {fake}")));
        }
    }

    pub fn add(&mut self, other: Self) {
        self.agreed += other.agreed;
        self.differing.extend(other.differing);
        self.surplus.extend(other.surplus);
    }

    pub fn share(&self) -> f64 {
        100.0 * self.agreed as f64 / (self.agreed + self.differing.len()) as f64
    }

    pub fn row(&self, name: &str) -> String {
        let (all, surplus) = (self.agreed + self.differing.len(), self.surplus.len());
        format!("| {name} | {all} | {} | {:.1}% | {surplus} |\n", self.agreed, self.share())
    }

    /// By member, with `+` before one that only the fake has.
    pub fn departures(&self) -> BTreeMap<String, String> {
        let surplus = self.surplus.iter().map(|(name, how)| (format!("+{name}"), how.clone()));
        let mut all: BTreeMap<String, Vec<String>> = BTreeMap::new();
        for (name, how) in self.differing.iter().cloned().chain(surplus) {
            all.entry(name).or_default().push(how);
        }
        all.into_iter()
            .map(|(name, hows)| (name, format!("{} times, as in {}", hows.len(), hows[0])))
            .collect()
    }
}

pub fn counts_departures() -> Result<(), Failed> {
    let recorded =
        json!({"Port": "1", "Gone": "x", "DBArn": "a", "List": [{"Key": "k", "Value": "v"}]});
    let fake = json!({"Port": 2, "DBArn": "b", "New": 1, "List": [{"Key": "other", "Value": "v"}]});
    let score = Score::of("", &recorded, &fake);
    assert_eq!(score.agreed, 1);
    assert!(score.departures().keys().eq(["+New", "Gone", "Key", "Port", "Value"]));
    Ok(())
}
