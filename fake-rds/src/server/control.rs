//! The routes under `/_fake`, with which a test steers the server. They speak JSON.

use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::State;
use axum::http::{StatusCode, Uri};
use axum::routing::{get, post};
use axum::{Json, Router};
use serde::Deserialize;
use serde_json::{Value, json};

use super::App;
use crate::rds::Rds;

type Refusal = (StatusCode, Json<Value>);

pub fn routes() -> Router<Arc<App>> {
    Router::new()
        .route("/health", get(async || Json(json!({"ready": true}))))
        .route("/reset", post(reset))
        .route("/clock", get(read_clock).post(advance_clock))
        .fallback(unknown)
}

fn refusal(status: StatusCode, cause: impl ToString) -> Refusal {
    (status, Json(json!({"error": cause.to_string()})))
}

fn time_of(rds: &Rds) -> Json<Value> {
    Json(json!({"now": rds.now().to_string()}))
}

async fn reset(State(app): State<Arc<App>>) -> Json<Value> {
    let mut rds = app.rds();
    *rds = Rds::new(rds.seed());
    time_of(&rds)
}

async fn read_clock(State(app): State<Arc<App>>) -> Json<Value> {
    time_of(&app.rds())
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Advance {
    advance: String,
}

/// Takes the body as bytes, so that `curl -d` works without a content type.
async fn advance_clock(State(app): State<Arc<App>>, body: Bytes) -> Result<Json<Value>, Refusal> {
    let Advance { advance } =
        serde_json::from_slice(&body).map_err(|error| refusal(StatusCode::BAD_REQUEST, error))?;
    let duration = humantime::parse_duration(&advance)
        .map_err(|error| refusal(StatusCode::BAD_REQUEST, format!("advance: {error}")))?;
    let mut rds = app.rds();
    let until = rds.now() + duration;
    rds.advance_to(until);
    Ok(time_of(&rds))
}

async fn unknown(uri: Uri) -> Refusal {
    match uri.path() {
        path @ ("/faults" | "/events" | "/import" | "/calls" | "/churn") => {
            refusal(StatusCode::NOT_IMPLEMENTED, format!("/_fake{path} is not implemented yet"))
        }
        path => refusal(StatusCode::NOT_FOUND, format!("/_fake{path} is not a route")),
    }
}
