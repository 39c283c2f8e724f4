//! A controller with a name, ready to be started any number of times.

use std::rc::Rc;
use std::sync::Arc;

use serde::Serialize;

use super::ack::Ack;
use super::crossplane::Crossplane;
use super::reference::Reference;
use super::{Action, Context, Controller, Pending, QueueSettings, ReconcileError};
use crate::error::{Error, suggestion};
use crate::kinds::Project;
use crate::kube::ObjectRef;

/// Where a verdict came from.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Mode {
    /// Code that ran under the simulator's scheduler.
    Model,
    /// A real controller's program, on a real Kubernetes API server.
    Binary,
}

/// [`Controller`] as a trait object.
pub(crate) trait DynController {
    fn manages(&self, object: &ObjectRef) -> bool;
    fn queue_settings(&self) -> QueueSettings;
    fn pass(
        self: Rc<Self>,
        object: ObjectRef,
        context: Context,
    ) -> Pending<'static, Result<Action, ReconcileError>>;
}

impl<C: Controller> DynController for C {
    fn manages(&self, object: &ObjectRef) -> bool {
        Controller::manages(self, object)
    }

    fn queue_settings(&self) -> QueueSettings {
        Controller::queue_settings(self)
    }

    fn pass(
        self: Rc<Self>,
        object: ObjectRef,
        context: Context,
    ) -> Pending<'static, Result<Action, ReconcileError>> {
        Box::pin(async move { self.reconcile(&object, &context).await })
    }
}

/// The controller that a scenario is run against.
#[derive(Clone)]
pub struct Subject {
    name: String,
    start: Arc<dyn Fn() -> Rc<dyn DynController> + Send + Sync>,
}

pub(crate) struct BuiltIn {
    pub name: &'static str,
    pub models: &'static str,
    pub leaves_out: &'static str,
    make: fn(&str) -> Subject,
}

pub(crate) const BUILT_IN: [BuiltIn; 4] = [
    BuiltIn {
        name: "reference",
        models: "A correct reconciler for ACK's DBInstance, DBCluster, DBParameterGroup, \
                 DBClusterParameterGroup and DBSubnetGroup, and Crossplane's RDSInstance.",
        leaves_out: "Restores, replicas, and references to kinds of other services.",
        make: |_| Subject::reference(),
    },
    BuiltIn {
        name: "ack@1.6.0",
        models: "ACK's rds-controller v1.6.0 on its five kinds above, faults included.",
        leaves_out: "Restores, replicas, cross-account roles, AdoptedResource and FieldExport.",
        make: |name| Subject::new(name, || Ack::new(&super::ack::V1_6_0)),
    },
    BuiltIn {
        name: "ack@1.11.1",
        models: "ACK's rds-controller v1.11.1 on the same kinds, faults included.",
        leaves_out: "Restores, replicas, cross-account roles, ignored drift and FieldExport.",
        make: |name| Subject::new(name, || Ack::new(&super::ack::V1_11_1)),
    },
    BuiltIn {
        name: "crossplane@0.17.0",
        models: "Crossplane's provider-aws v0.17.0 on RDSInstance, faults included.",
        leaves_out: "ProviderConfig, references and selectors, compositions, Events.",
        make: |name| Subject::new(name, || Crossplane::new(&super::crossplane::V0_17_0)),
    },
];

const PLANNED: [&str; 2] = ["crossplane@0.44.0", "crossplane@0.58.0"];

impl Subject {
    /// `start` makes the controller, for each run and after each restart. A scenario's `expect`
    /// entries for `name` apply to it.
    pub fn new<C: Controller>(name: &str, start: impl Fn() -> C + Send + Sync + 'static) -> Self {
        Self { name: name.to_owned(), start: Arc::new(move || Rc::new(start())) }
    }

    /// One of those that `rds-sim controllers` lists.
    pub fn built_in(name: &str) -> Result<Self, Error> {
        if let Some(found) = BUILT_IN.iter().find(|known| known.name == name) {
            return Ok((found.make)(name));
        }
        Err(Error::Input(if PLANNED.contains(&name) {
            format!("the controller `{name}` is not supported yet")
        } else if name.ends_with(".yaml") || name.ends_with(".yml") {
            format!("profile files such as `{name}` are not supported yet")
        } else {
            format!(
                "unknown controller `{name}`{}",
                suggestion(name, BUILT_IN.map(|known| known.name))
            )
        }))
    }

    pub(crate) fn reference() -> Self {
        Self::new("reference", Reference::default)
    }

    /// The model of a project's newest release.
    pub(crate) fn newest(project: Project) -> Self {
        let prefix = format!("{project:?}@").to_lowercase();
        let newest = BUILT_IN
            .iter()
            .rfind(|it| it.name.starts_with(&prefix))
            .expect("each project has a model");
        (newest.make)(newest.name)
    }

    /// Its name in reports.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn start(&self) -> Rc<dyn DynController> {
        (self.start)()
    }
}
