//! Amazon RDS's control plane as a deterministic state machine, with its wire format and an HTTP
//! server.
//!
//! The core is synchronous. Calls and time go in, and replies come out:
//!
//! ```
//! use fake_rds::{Rds, Request};
//! use serde_json::json;
//!
//! let mut rds = Rds::new(7);
//! let create = json!({
//!     "DBInstanceIdentifier": "orders", "DBInstanceClass": "db.t4g.micro", "Engine": "postgres",
//!     "AllocatedStorage": 20, "MasterUsername": "owner", "MasterUserPassword": "not-a-secret",
//! });
//! let reply = rds.call("us-east-1", &Request::new("CreateDBInstance", create)?)?;
//! assert_eq!(reply["DBInstance"]["DBInstanceStatus"], "creating");
//!
//! rds.finish_transitions();
//! let reply = rds.call("us-east-1", &Request::new("DescribeDBInstances", json!({}))?)?;
//! assert_eq!(reply["DBInstances"][0]["DBInstanceStatus"], "available");
//! # Ok::<(), fake_rds::Error>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | tell refusals apart | [`Error::class`] |
//! | move time | [`Rds::advance_to`], [`Rds::next_event`] |
//! | make a call go wrong | [`Rds::call_with`] and a [`Fault`] |
//! | make RDS act by itself | [`Rds::trigger`] and a [`ServiceEvent`] |
//! | see what no action reveals | [`Rds::truth`], [`Rds::take_changes`] |
//! | see what a behaviour rests on | [`Behaviour`] |
//! | start from real resources | [`Import`] |
//! | serve it to any AWS client | [`Server`], with a [`Clock`] and perhaps a [`StateFile`] |
//!
//! # Layout
//!
//! Each module imports only those above it.
//!
//! | Module | Holds |
//! |---|---|
//! | `base` | time, random numbers, errors, redaction |
//! | `api` | the API's model, requests, replies and their wire formats |
//! | `catalog` | facts about RDS: engines, parameters, regions, storage, timings |
//! | `state` | resources, their transitions, and the account |
//! | `call` | one call in progress, which can only stage its writes |
//! | `rules` | what several actions share |
//! | `constraints` | the table of what an input member may be |
//! | `evidence` | what each behaviour rests on |
//! | `actions` | the handlers |
//! | `import` | real descriptions, turned into resources |
//! | `rds` | the state machine, its event queue, faults, secrets and saving |
//! | `server`, `client` | HTTP |

mod actions;
mod api;
mod base;
mod call;
mod catalog;
mod client;
mod constraints;
mod evidence;
mod import;
mod rds;
mod rules;
mod server;
mod state;

pub use api::http::HttpCall;
pub use api::reply::Reply;
pub use api::request::Request;
pub use api::secrets::SecretCall;
pub use api::sts::StsCall;
pub use base::error::{Error, ErrorClass};
pub use base::partition::partition_of;
pub use base::redaction::{self, MASK};
pub use base::rng::SeededRng;
pub use base::time::Time;
pub use catalog::engines::{ENGINE_LIST_DATE, is_deprecated_version};
pub use catalog::regions::zones as zones_of;
pub use client::Client;
pub use evidence::{Behaviour, Evidence};
pub use import::Import;
pub use rds::{Change, Fault, LoadError, Rds, Revision, ServiceEvent, Truth};
pub use server::{Clock, Server, SharedRds, Start, StateFile, StateFileError};
pub use state::account::ACCOUNT;
pub use state::{ResourceId, ResourceType};
