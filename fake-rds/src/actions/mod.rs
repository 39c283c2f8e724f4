//! The actions. Each reads a [`Call`], and either refuses or stages its writes.

mod call;
mod cluster;
mod describe;
mod instance;
pub mod parameter_group;
mod parameters;
mod snapshot;
pub mod subnet_group;
mod tags;

pub use call::Call;
pub use parameters::family_of;

use crate::error::{Error, Result};
use crate::rds::Reply;
use crate::state::ResourceType::*;

pub fn dispatch(call: &mut Call) -> Result<Reply> {
    match call.action() {
        "CreateDBInstance" => instance::create(call),
        "DescribeDBInstances" => describe::resources(call, Instance),
        "ModifyDBInstance" => instance::modify(call),
        "DeleteDBInstance" => instance::delete(call),

        "CreateDBCluster" => cluster::create(call),
        "DescribeDBClusters" => describe::resources(call, Cluster),
        "ModifyDBCluster" => cluster::modify(call),
        "DeleteDBCluster" => cluster::delete(call),

        "CreateDBParameterGroup" => parameter_group::create(call, ParameterGroup),
        "DescribeDBParameterGroups" => describe::resources(call, ParameterGroup),
        "DeleteDBParameterGroup" => parameter_group::delete(call, ParameterGroup),
        "DescribeDBParameters" => parameters::describe(call, ParameterGroup),
        "ModifyDBParameterGroup" => parameters::modify(call, ParameterGroup),
        "ResetDBParameterGroup" => parameters::reset(call, ParameterGroup),
        "DescribeEngineDefaultParameters" => parameters::describe_defaults(call, ParameterGroup),

        "CreateDBClusterParameterGroup" => parameter_group::create(call, ClusterParameterGroup),
        "DescribeDBClusterParameterGroups" => describe::resources(call, ClusterParameterGroup),
        "DeleteDBClusterParameterGroup" => parameter_group::delete(call, ClusterParameterGroup),
        "DescribeDBClusterParameters" => parameters::describe(call, ClusterParameterGroup),
        "ModifyDBClusterParameterGroup" => parameters::modify(call, ClusterParameterGroup),
        "ResetDBClusterParameterGroup" => parameters::reset(call, ClusterParameterGroup),
        "DescribeEngineDefaultClusterParameters" => {
            parameters::describe_defaults(call, ClusterParameterGroup)
        }

        "CreateDBSubnetGroup" => subnet_group::create(call),
        "DescribeDBSubnetGroups" => describe::resources(call, SubnetGroup),
        "ModifyDBSubnetGroup" => subnet_group::modify(call),
        "DeleteDBSubnetGroup" => subnet_group::delete(call),

        "CreateDBSnapshot" => snapshot::create(call, Snapshot),
        "DeleteDBSnapshot" => snapshot::delete(call, Snapshot),
        "CreateDBClusterSnapshot" => snapshot::create(call, ClusterSnapshot),
        "DeleteDBClusterSnapshot" => snapshot::delete(call, ClusterSnapshot),
        "DescribeDBSnapshots" => describe::resources(call, Snapshot),
        "DescribeDBClusterSnapshots" => describe::resources(call, ClusterSnapshot),

        "AddTagsToResource" => tags::add(call),
        "RemoveTagsFromResource" => tags::remove(call),
        "ListTagsForResource" => tags::list(call),

        other => Err(Error::not_implemented(other)),
    }
}
