//! The types of resource, and how each is named in requests, replies and refusals.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::account::ACCOUNT;
use crate::base::error::Error;
use crate::base::partition::Partition;

/// A type of RDS resource.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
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
    OptionGroup,
    Proxy,
    GlobalCluster,
    ClusterEndpoint,
    Subscription,
    /// The automated backup that a deleted instance left. Its name is the instance's resource id.
    InstanceBackup,
    /// The same for a cluster.
    ClusterBackup,
    BlueGreenDeployment,
    ProxyEndpoint,
    ShardGroup,
    Integration,
    /// Its name is the engine and the version, with a slash between them.
    CustomEngineVersion,
    ExportTask,
    ReservedInstance,
    /// The certificate authority that a region's new databases get in place of RDS's default.
    CertificateOverride,
}

/// The API's names for one type, and its error codes.
pub struct Naming {
    pub noun: &'static str,
    pub plural: &'static str,
    /// The member that names one in a request, and the one that does in its description.
    pub identifier: &'static str,
    pub shown_identifier: &'static str,
    pub arn_member: &'static str,
    pub arn_kind: &'static str,
    /// The member that holds a status that moves.
    pub status: Option<&'static str>,
    not_found: &'static str,
    already_exists: &'static str,
    wrong_state: &'static str,
}

macro_rules! naming {
    ($noun:literal, $id:literal, $arn:literal, $status:expr, $absent:literal, $present:literal, $state:literal) => {
        Naming {
            noun: $noun,
            plural: concat!($noun, "s"),
            identifier: concat!($noun, $id),
            shown_identifier: concat!($noun, $id),
            arn_member: concat!($noun, "Arn"),
            arn_kind: $arn,
            status: $status,
            not_found: $absent,
            already_exists: $present,
            wrong_state: $state,
        }
    };
}

impl ResourceType {
    /// Every type.
    pub const ALL: [Self; 22] = [
        Self::Instance,
        Self::Cluster,
        Self::ParameterGroup,
        Self::ClusterParameterGroup,
        Self::SubnetGroup,
        Self::Snapshot,
        Self::ClusterSnapshot,
        Self::OptionGroup,
        Self::Proxy,
        Self::GlobalCluster,
        Self::ClusterEndpoint,
        Self::Subscription,
        Self::InstanceBackup,
        Self::ClusterBackup,
        Self::BlueGreenDeployment,
        Self::ProxyEndpoint,
        Self::ShardGroup,
        Self::Integration,
        Self::CustomEngineVersion,
        Self::ExportTask,
        Self::ReservedInstance,
        Self::CertificateOverride,
    ];

    #[rustfmt::skip]
    pub(crate) fn naming(self) -> &'static Naming {
        const STATUS: Option<&str> = Some("Status");
        match self {
            Self::Instance => &naming!("DBInstance", "Identifier", "db", Some("DBInstanceStatus"),
                "DBInstanceNotFound", "DBInstanceAlreadyExists", "InvalidDBInstanceState"),
            Self::Cluster => &naming!("DBCluster", "Identifier", "cluster", STATUS,
                "DBClusterNotFoundFault", "DBClusterAlreadyExistsFault", "InvalidDBClusterStateFault"),
            Self::ParameterGroup => &naming!("DBParameterGroup", "Name", "pg", None,
                "DBParameterGroupNotFound", "DBParameterGroupAlreadyExists", "InvalidDBParameterGroupState"),
            Self::ClusterParameterGroup => &naming!("DBClusterParameterGroup", "Name", "cluster-pg", None,
                "DBParameterGroupNotFound", "DBParameterGroupAlreadyExists", "InvalidDBParameterGroupState"),
            Self::SubnetGroup => &naming!("DBSubnetGroup", "Name", "subgrp", None,
                "DBSubnetGroupNotFoundFault", "DBSubnetGroupAlreadyExists", "InvalidDBSubnetGroupStateFault"),
            Self::Snapshot => &naming!("DBSnapshot", "Identifier", "snapshot", STATUS,
                "DBSnapshotNotFound", "DBSnapshotAlreadyExists", "InvalidDBSnapshotState"),
            Self::ClusterSnapshot => &naming!("DBClusterSnapshot", "Identifier", "cluster-snapshot", STATUS,
                "DBClusterSnapshotNotFoundFault", "DBClusterSnapshotAlreadyExistsFault", "InvalidDBClusterSnapshotStateFault"),
            Self::OptionGroup => &Naming { plural: "OptionGroupsList", ..naming!("OptionGroup", "Name", "og", None,
                "OptionGroupNotFoundFault", "OptionGroupAlreadyExistsFault", "InvalidOptionGroupStateFault") },
            Self::Proxy => &Naming { plural: "DBProxies", ..naming!("DBProxy", "Name", "db-proxy", STATUS,
                "DBProxyNotFoundFault", "DBProxyAlreadyExistsFault", "InvalidDBProxyStateFault") },
            Self::GlobalCluster => &naming!("GlobalCluster", "Identifier", "global-cluster", STATUS,
                "GlobalClusterNotFoundFault", "GlobalClusterAlreadyExistsFault", "InvalidGlobalClusterStateFault"),
            Self::ClusterEndpoint => &naming!("DBClusterEndpoint", "Identifier", "cluster-endpoint", STATUS,
                "DBClusterEndpointNotFoundFault", "DBClusterEndpointAlreadyExistsFault", "InvalidDBClusterEndpointStateFault"),
            Self::Subscription => &Naming { plural: "EventSubscriptionsList", identifier: "SubscriptionName",
                shown_identifier: "CustSubscriptionId", ..naming!("EventSubscription", "", "es", STATUS,
                "SubscriptionNotFound", "SubscriptionAlreadyExist", "InvalidEventSubscriptionState") },
            Self::InstanceBackup => &Naming { identifier: "DbiResourceId", shown_identifier: "DbiResourceId",
                arn_member: "DBInstanceAutomatedBackupsArn", ..naming!("DBInstanceAutomatedBackup", "", "auto-backup", STATUS,
                "DBInstanceAutomatedBackupNotFound", "", "InvalidDBInstanceAutomatedBackupState") },
            Self::ClusterBackup => &Naming { identifier: "DbClusterResourceId", shown_identifier: "DbClusterResourceId",
                arn_member: "DBClusterAutomatedBackupsArn", ..naming!("DBClusterAutomatedBackup", "", "cluster-auto-backup", STATUS,
                "DBClusterAutomatedBackupNotFoundFault", "", "InvalidDBClusterAutomatedBackupStateFault") },
            Self::BlueGreenDeployment => &naming!("BlueGreenDeployment", "Identifier", "deployment", STATUS,
                "BlueGreenDeploymentNotFoundFault", "BlueGreenDeploymentAlreadyExistsFault", "InvalidBlueGreenDeploymentStateFault"),
            Self::ProxyEndpoint => &naming!("DBProxyEndpoint", "Name", "db-proxy-endpoint", STATUS,
                "DBProxyEndpointNotFoundFault", "DBProxyEndpointAlreadyExistsFault", "InvalidDBProxyEndpointStateFault"),
            Self::ShardGroup => &naming!("DBShardGroup", "Identifier", "shard-group", STATUS,
                "DBShardGroupNotFound", "DBShardGroupAlreadyExists", "InvalidDBShardGroupState"),
            Self::Integration => &naming!("Integration", "Name", "integration", STATUS,
                "IntegrationNotFoundFault", "IntegrationAlreadyExistsFault", "InvalidIntegrationStateFault"),
            Self::CustomEngineVersion => &Naming { identifier: "EngineVersion", shown_identifier: "EngineAndVersion",
                ..naming!("DBEngineVersion", "", "cev", STATUS,
                "CustomDBEngineVersionNotFoundFault", "CustomDBEngineVersionAlreadyExistsFault", "InvalidCustomDBEngineVersionStateFault") },
            Self::ExportTask => &naming!("ExportTask", "Identifier", "export-task", STATUS,
                "ExportTaskNotFound", "ExportTaskAlreadyExists", "InvalidExportTaskStateFault"),
            Self::ReservedInstance => &naming!("ReservedDBInstance", "Id", "ri", Some("State"),
                "ReservedDBInstanceNotFound", "ReservedDBInstanceAlreadyExists", ""),
            Self::CertificateOverride => &naming!("Certificate", "Identifier", "cert", None,
                "CertificateNotFound", "", ""),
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

    pub(crate) fn is_database(self) -> bool {
        matches!(self, Self::Instance | Self::Cluster)
    }

    /// The member with the id that a database keeps when it is renamed.
    pub(crate) fn resource_id_member(self) -> &'static str {
        match self {
            Self::Cluster | Self::ClusterSnapshot | Self::ClusterBackup => "DbClusterResourceId",
            _ => "DbiResourceId",
        }
    }

    pub(crate) fn shows_tags(self) -> bool {
        use ResourceType::*;
        self.is_database()
            || matches!(
                self,
                Snapshot | ClusterSnapshot | GlobalCluster | InstanceBackup | ClusterBackup
            )
            || matches!(self, BlueGreenDeployment | ShardGroup | CustomEngineVersion)
    }

    /// False where the fake keeps more of one than its description holds, or names it otherwise.
    pub(crate) fn is_importable(self) -> bool {
        use ResourceType::*;
        !matches!(
            self,
            InstanceBackup
                | ClusterBackup
                | BlueGreenDeployment
                | ProxyEndpoint
                | ShardGroup
                | Integration
                | CustomEngineVersion
                | ExportTask
                | ReservedInstance
                | CertificateOverride
        )
    }

    pub(crate) fn not_found(self, name: &str) -> Error {
        let message = match self {
            Self::ParameterGroup | Self::ClusterParameterGroup => {
                format!("{} not found: {name}", self.noun())
            }
            _ => format!("{} {name} not found.", self.noun()),
        };
        Error::new(self.not_found_code(), message)
    }

    pub(crate) fn already_exists(self, name: &str) -> Error {
        Error::new(self.naming().already_exists, format!("{} {name} already exists.", self.noun()))
    }
}

/// Names one resource of the account.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ResourceId {
    /// Its region. A global cluster's is empty.
    pub region: String,
    /// Its type.
    pub resource_type: ResourceType,
    /// Its identifier, in lower case.
    pub name: String,
}

impl ResourceId {
    /// The case of `name` does not matter.
    pub fn new(region: &str, resource_type: ResourceType, name: &str) -> Self {
        let region = if resource_type == ResourceType::GlobalCluster { "" } else { region };
        Self { region: region.to_owned(), resource_type, name: name.to_ascii_lowercase() }
    }

    /// Reads an ARN of this account.
    pub fn from_arn(arn: &str) -> Option<Self> {
        Self::with_account(arn).filter(|(_, account)| *account == ACCOUNT).map(|(id, _)| id)
    }

    /// Imported resources keep the ARNs of the account that they came from.
    pub(crate) fn from_any_arn(arn: &str) -> Option<Self> {
        Self::with_account(arn).map(|(id, _)| id)
    }

    fn with_account(arn: &str) -> Option<(Self, &str)> {
        let mut parts = arn.strip_prefix("arn:")?.splitn(6, ':');
        let _partition = parts.next()?;
        let service = parts.next()?;
        let region = parts.next()?;
        let account = parts.next()?;
        let kind = parts.next()?;
        let name = parts.next()?;
        if service != "rds" {
            return None;
        }
        let resource_type = ResourceType::ALL
            .into_iter()
            .find(|resource_type| resource_type.naming().arn_kind == kind)?;
        Some((Self::new(region, resource_type, name), account))
    }

    /// A resource as this one refers to it: by ARN, or by name within the region.
    pub(crate) fn referent(&self, resource_type: ResourceType, name: &str) -> Self {
        Self::from_any_arn(name).unwrap_or_else(|| Self::new(&self.region, resource_type, name))
    }

    /// Its ARN. The one in a description may have a random id in place of the name, as a proxy's does.
    pub fn arn(&self) -> String {
        self.arn_in(Partition::of(&self.region))
    }

    /// A global cluster has no region to tell its partition by.
    pub(crate) fn arn_in(&self, partition: Partition) -> String {
        let kind = self.resource_type.naming().arn_kind;
        format!("arn:{}:rds:{}:{ACCOUNT}:{kind}:{}", partition.name, self.region, self.name)
    }

    /// True for the groups that RDS makes by itself.
    pub fn is_default(&self) -> bool {
        self.name.starts_with("default.")
            || self.name.starts_with("default:")
            || (self.name == "default" && self.resource_type == ResourceType::SubnetGroup)
    }

    /// The refusal that says that its state does not allow the call.
    pub(crate) fn wrong_state(&self, why: impl fmt::Display) -> Error {
        Error::new(self.resource_type.naming().wrong_state, format!("{self} {why}"))
    }
}

impl fmt::Display for ResourceId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.resource_type.noun(), self.name)
    }
}
