//! Deterministic simulation tests for Kubernetes controllers that manage Amazon RDS.
//!
//! A controller runs against a fake RDS and a simulated Kubernetes API, on virtual time. One seed
//! decides every latency, interleaving and fault, so a failure can be replayed exactly.
//!
//! # Scenarios and subjects
//!
//! A [`Scenario`] says what a user does: apply, patch, delete, wait. A [`Subject`] is the controller
//! under test, either a built-in model of a real release or your own [`Controller`]. A [`Runner`]
//! plays the scenario against the subject on many seeds, and returns an [`Outcome`].
//!
//! ```
//! use rds_sim::{Action, Context, Controller, ObjectRef, ReconcileError, Runner, Scenario, Subject};
//!
//! /// Watches subnet groups, and never creates one.
//! struct Idle;
//!
//! impl Controller for Idle {
//!     fn manages(&self, object: &ObjectRef) -> bool {
//!         object.kind() == "DBSubnetGroup"
//!     }
//!
//!     async fn reconcile(&self, _: &ObjectRef, context: &Context) -> Result<Action, ReconcileError> {
//!         Ok(Action::Requeue(context.resync()))
//!     }
//! }
//!
//! let scenario = Scenario::parse("network.yaml", "
//! version: 1
//! steps:
//!   - apply:
//!       apiVersion: rds.services.k8s.aws/v1alpha1
//!       kind: DBSubnetGroup
//!       metadata: {name: net}
//!       spec: {name: net, description: Private, subnetIDs: [subnet-01, subnet-02]}
//! ")?;
//!
//! // The reference controller is correct, even under random faults.
//! let outcome = Runner::new().chaos().run(&scenario, &Subject::built_in("reference")?)?;
//! assert!(outcome.ok, "{outcome}");
//!
//! // This one is not, and the outcome prints as a report that says why.
//! let outcome = Runner::new().run(&scenario, &Subject::new("idle", || Idle))?;
//! assert!(!outcome.ok);
//! println!("{outcome}");
//! # Ok::<(), rds_sim::Error>(())
//! ```
//!
//! A controller is ordinary `async` code that reaches Kubernetes, RDS and the clock through its
//! [`Context`]. The repository's `example/` has a whole one, and `docs/controllers.md` describes the
//! built-in ones.
//!
//! # Checks
//!
//! A scenario needs no assertions of its own. Each [`Check`] holds what the user asked for against
//! the fake's true state, and reports a [`Violation`] such as an endless update, a false "synced" or
//! a leaked resource. A scenario's `expect` lists the violations that are known, and any other result
//! is a [`Surprise`]. An [`Error`] means that there is no verdict.
//!
//! # Suites and searches
//!
//! A [`Suite`] runs a folder of scenarios under `cargo test`. An [`Explorer`] generates scenarios,
//! runs them under faults, and shrinks each distinct failure to a [`Finding`].
//!
//! # Layers
//!
//! Each module imports only those above it in this table.
//!
//! | Module | Holds |
//! |---|---|
//! | `base` | Errors, diagnostics, YAML, JSON, text and output files |
//! | `kube` | Kubernetes objects, schemas and the simulated API server |
//! | `kinds` | The RDS kinds, their field mappings and each family's conventions |
//! | `event` | What happens in a run, and its trace |
//! | `controller`, `checks` | The [`Controller`] trait, and the checks. Neither imports the other. |
//! | `models` | The built-in controllers, which never import `checks` |
//! | `scenario` | The reader of scenario files |
//! | `world` | Kubernetes, RDS and a model or a binary, on one clock |
//! | `run` | Playing a scenario in a world, and folding runs into an [`Outcome`] |
//! | `report` | The reports, as text, JUnit, HTML, Markdown and annotations |
//! | `manifest_check` | Scenarios derived from plain manifests, for `rds-sim check` |
//! | `plan` | What a change of manifests does, for `rds-sim plan` |
//! | `field_suite` | A scenario for each field, for `rds-sim generate` |
//! | `explore` | The search |
//! | `suite` | Scenarios as `cargo test` tests |
//! | `cli` | The `rds-sim` command |

mod base;
mod checks;
mod cli;
mod controller;
mod event;
mod explore;
mod field_suite;
mod kinds;
mod kube;
mod manifest_check;
mod models;
mod plan;
mod report;
mod run;
mod scenario;
mod suite;
mod world;

pub use base::error::{Diagnostic, Diagnostics, EnvironmentError, Error, Location};
pub use checks::{Check, Excused, Violation};
#[doc(hidden)]
pub use cli::main;
pub use controller::{
    Action, Context, Controller, Kube, Pending, Ports, QueueSettings, RdsClient, ReconcileError,
};
pub use event::Difference;
pub use explore::{Exploration, Explorer, Finding, Sighting, Unreached};
pub use fake_rds;
pub use kube::{KubeError, KubeRequest, Object, ObjectRef, Verb};
pub use models::{Mode, Reference, Subject};
pub use run::outcome::{Counted, Outcome, Surprise};
pub use run::runner::Runner;
pub use scenario::Scenario;
pub use suite::Suite;
pub use world::Transport;
