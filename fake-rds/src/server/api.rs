//! The AWS side of the server. Every failure here is an XML error, as SDKs expect.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use axum::body::to_bytes;
use axum::extract::State;
use axum::http::header::{AUTHORIZATION, CONTENT_TYPE};
use axum::http::{self, Method, StatusCode};
use axum::response::{IntoResponse, Response};

use super::App;
use crate::account::{ACCOUNT, uuid};
use crate::error::{Error, Result, ensure};
use crate::request::Request;
use crate::wire::query::Form;
use crate::wire::xml;

const LARGEST_REQUEST: usize = 1 << 20;
const DEFAULT_REGION: &str = "us-east-1";

pub async fn answer(State(app): State<Arc<App>>, request: axum::extract::Request) -> Response {
    let id = uuid(app.requests.fetch_add(1, Ordering::Relaxed).into());
    let (status, body) = match respond(&app, request, &id).await {
        Ok(body) => (StatusCode::OK, body),
        Err(error) => {
            let status = StatusCode::from_u16(error.status()).unwrap_or(StatusCode::BAD_REQUEST);
            (status, xml::write_error(&error, &id))
        }
    };
    (status, [(CONTENT_TYPE.as_str(), "text/xml"), ("x-amzn-requestid", &id)], body).into_response()
}

async fn respond(app: &App, request: axum::extract::Request, id: &str) -> Result<String> {
    let (head, body) = request.into_parts();
    ensure(head.uri.path() == "/" && [Method::GET, Method::POST].contains(&head.method), || {
        Error::new("InvalidAction", "The API answers POST / and GET /?Action=...")
    })?;
    let body = to_bytes(body, LARGEST_REQUEST).await.map_err(|_| {
        Error::new("RequestEntityTooLarge", "The request body is incomplete, or over 1 MiB.")
    })?;
    let form = Form::parse(&[head.uri.query().unwrap_or_default().as_bytes(), &body].join(&b'&'))?;
    if form.get("Action") == Some("GetCallerIdentity") {
        return Ok(xml::write_caller_identity(ACCOUNT, id));
    }

    let request = Request::from_form(&form)?;
    let region = signed_region(&head, &form)?;
    let outcome = match &app.interceptor {
        Some(answer) => answer(region, request.clone()).await,
        None => app.rds().call(region, &request),
    };
    tracing::debug!(region, ?request, refused = outcome.as_ref().err().map(|error| &error.code));
    Ok(xml::write_reply(request.action(), request.operation, &*outcome?, id))
}

/// The region in `KEY/DATE/REGION/SERVICE/aws4_request`. The signature itself is not checked.
fn signed_region<'a>(head: &'a http::request::Parts, form: &'a Form) -> Result<&'a str> {
    let header = head.headers.get(AUTHORIZATION).and_then(|value| value.to_str().ok());
    let scope = header.or(form.get("X-Amz-Credential")).and_then(|s| s.split_once("/aws4_request"));
    let Some((scope, _)) = scope else { return Ok(DEFAULT_REGION) };
    let well_formed = |region: &&str| {
        (1..=32).contains(&region.len())
            && region.chars().all(|c| c.is_ascii_alphanumeric() || c == '-')
    };
    let region = scope.rsplit('/').nth(1).filter(well_formed);
    region.ok_or_else(|| Error::new("IncompleteSignature", "The signature names no region."))
}
