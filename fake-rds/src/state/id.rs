//! The types of resource, and how each is named in requests, replies and refusals.

use std::fmt;

use crate::account::ACCOUNT;
use crate::error::Error;

/// A type of RDS resource.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum ResourceType {
    Instance,
    Cluster,
    ParameterGroup,
    ClusterParameterGroup,
    SubnetGroup,
    Snapshot,
    ClusterSnapshot,
}

pub struct Naming {
    pub noun: &'static str,
    pub plural: &'static str,
    pub identifier: &'static str,
    pub arn_member: &'static str,
    pub arn_kind: &'static str,
    /// The member that holds a status that moves. Such types also show their `TagList`.
    pub status: Option<&'static str>,
    not_found: &'static str,
    already_exists: &'static str,
}

macro_rules! naming {
    ($noun:literal, $id:literal, $arn:literal, $status:expr, $absent:literal, $present:literal) => {
        &Naming {
            noun: $noun,
            plural: concat!($noun, "s"),
            identifier: concat!($noun, $id),
            arn_member: concat!($noun, "Arn"),
            arn_kind: $arn,
            status: $status,
            not_found: $absent,
            already_exists: $present,
        }
    };
}

impl ResourceType {
    const ALL: [Self; 7] = [
        Self::Instance,
        Self::Cluster,
        Self::ParameterGroup,
        Self::ClusterParameterGroup,
        Self::SubnetGroup,
        Self::Snapshot,
        Self::ClusterSnapshot,
    ];

    #[rustfmt::skip]
    pub(crate) fn naming(self) -> &'static Naming {
        match self {
            Self::Instance => naming!("DBInstance", "Identifier", "db", Some("DBInstanceStatus"),
                "DBInstanceNotFound", "DBInstanceAlreadyExists"),
            Self::Cluster => naming!("DBCluster", "Identifier", "cluster", Some("Status"),
                "DBClusterNotFoundFault", "DBClusterAlreadyExistsFault"),
            Self::ParameterGroup => naming!("DBParameterGroup", "Name", "pg", None,
                "DBParameterGroupNotFound", "DBParameterGroupAlreadyExists"),
            Self::ClusterParameterGroup => naming!("DBClusterParameterGroup", "Name", "cluster-pg", None,
                "DBParameterGroupNotFound", "DBParameterGroupAlreadyExists"),
            Self::SubnetGroup => naming!("DBSubnetGroup", "Name", "subgrp", None,
                "DBSubnetGroupNotFoundFault", "DBSubnetGroupAlreadyExists"),
            Self::Snapshot => naming!("DBSnapshot", "Identifier", "snapshot", Some("Status"),
                "DBSnapshotNotFound", "DBSnapshotAlreadyExists"),
            Self::ClusterSnapshot => naming!("DBClusterSnapshot", "Identifier", "cluster-snapshot", Some("Status"),
                "DBClusterSnapshotNotFoundFault", "DBClusterSnapshotAlreadyExistsFault"),
        }
    }

    /// The API's name for the type, such as `DBInstance`.
    pub fn noun(self) -> &'static str {
        self.naming().noun
    }

    /// The member of a Describe reply that lists them, such as `DBInstances`.
    pub fn plural(self) -> &'static str {
        self.naming().plural
    }

    /// The member that names one, such as `DBInstanceIdentifier`.
    pub fn identifier_member(self) -> &'static str {
        self.naming().identifier
    }

    /// The member that holds the ARN.
    pub fn arn_member(self) -> &'static str {
        self.naming().arn_member
    }

    /// The member that holds the status, for types whose status moves.
    pub fn status_member(self) -> Option<&'static str> {
        self.naming().status
    }

    /// The code with which its own actions report one absent.
    pub fn not_found_code(self) -> &'static str {
        self.naming().not_found
    }

    pub(crate) fn not_found(self, name: &str) -> Error {
        Error::new(self.not_found_code(), format!("{} {name} not found.", self.noun()))
    }

    pub(crate) fn already_exists(self, name: &str) -> Error {
        Error::new(self.naming().already_exists, format!("{} {name} already exists.", self.noun()))
    }
}

/// Names one resource of the account.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct ResourceId {
    /// Its region.
    pub region: String,
    /// Its type.
    pub resource_type: ResourceType,
    /// Its identifier, in lower case.
    pub name: String,
}

impl ResourceId {
    /// The case of `name` does not matter.
    pub fn new(region: &str, resource_type: ResourceType, name: &str) -> Self {
        Self { region: region.to_owned(), resource_type, name: name.to_ascii_lowercase() }
    }

    /// Reads an ARN of this account.
    pub fn from_arn(arn: &str) -> Option<Self> {
        let parts: Vec<_> = arn.splitn(7, ':').collect();
        let ["arn", "aws", "rds", region, ACCOUNT, kind, name] = parts[..] else { return None };
        let found = ResourceType::ALL.into_iter().find(|of| of.naming().arn_kind == kind)?;
        Some(Self::new(region, found, name))
    }

    /// Its ARN.
    pub fn arn(&self) -> String {
        let kind = self.resource_type.naming().arn_kind;
        format!("arn:aws:rds:{}:{ACCOUNT}:{kind}:{}", self.region, self.name)
    }

    /// True for the groups that RDS makes by itself.
    pub fn is_default(&self) -> bool {
        self.name.starts_with("default.")
            || (self.name == "default" && self.resource_type == ResourceType::SubnetGroup)
    }
}

impl fmt::Display for ResourceId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.resource_type.noun(), self.name)
    }
}
