//! Requests and replies as HTTP messages, apart from any server.

use hyper::header::{AUTHORIZATION, CONTENT_TYPE, HeaderName, HeaderValue};
use hyper::http::request::Parts;
use hyper::{Method, Response, StatusCode};

use super::query::Form;
use super::reply::Reply;
use super::request::Request;
use super::secrets::SecretCall;
use super::sts::StsCall;
use super::xml;
use crate::base::error::{Error, Result, ensure};

pub const DEFAULT_REGION: &str = "us-east-1";

/// What an HTTP request to the fake asks for. It serves an owner who carries the bytes itself.
#[derive(Debug)]
pub enum HttpCall {
    /// A call to STS.
    Sts(StsCall),
    /// A call to Secrets Manager, or its refusal, which [`SecretCall::respond`] writes as JSON.
    Secret(Result<SecretCall, Error>),
    /// A call to RDS.
    Rds {
        /// The region that it was signed for.
        region: String,
        /// The call.
        request: Request,
    },
}

impl HttpCall {
    /// `Err` is the refusal of a request that is not well formed.
    pub fn read(head: &Parts, body: &[u8]) -> Result<Self> {
        ensure(
            head.uri.path() == "/" && [Method::GET, Method::POST].contains(&head.method),
            || Error::new("InvalidAction", "The API answers POST / and GET /?Action=..."),
        )?;
        let target = head.headers.get("x-amz-target").and_then(|value| value.to_str().ok());
        if let Some(action) = target.and_then(|target| target.strip_prefix("secretsmanager.")) {
            let region = signed_region(head, None);
            let call = region.and_then(|region| SecretCall::read(region, action, body));
            return Ok(Self::Secret(call));
        }
        let query = head.uri.query().unwrap_or_default().as_bytes();
        let pairs = [query, body].join(&b'&');
        let form = Form::parse(&pairs)?;
        let region = signed_region(head, form.get("X-Amz-Credential"));
        if StsCall::is_asked_for(&form) {
            return StsCall::read(head, &form, region?).map(Self::Sts);
        }
        let request = Request::from_form(&form)?;
        Ok(Self::Rds { region: region?.to_owned(), request })
    }

    /// The reply to a call that RDS accepted. `id` is the request's id, here and below.
    pub fn accepted(request: &Request, reply: &Reply, id: &str) -> Response<String> {
        with_xml(
            StatusCode::OK,
            xml::write_reply(request.action(), request.operation, reply, id),
            id,
        )
    }

    /// The reply to a call that was refused.
    pub fn refused(error: &Error, id: &str) -> Response<String> {
        with_xml(status_of(error), xml::write_error(error, id), id)
    }
}

pub fn status_of(error: &Error) -> StatusCode {
    StatusCode::from_u16(error.status()).unwrap_or(StatusCode::BAD_REQUEST)
}

pub fn with_xml(status: StatusCode, body: String, id: &str) -> Response<String> {
    response(status, "text/xml", body, id)
}

pub fn response(
    status: StatusCode,
    content_type: &'static str,
    body: String,
    id: &str,
) -> Response<String> {
    let mut response = Response::new(body);
    *response.status_mut() = status;
    let headers = response.headers_mut();
    headers.insert(CONTENT_TYPE, HeaderValue::from_static(content_type));
    if let Ok(id) = id.try_into() {
        headers.insert(HeaderName::from_static("x-amzn-requestid"), id);
    }
    response
}

/// The region in `KEY/DATE/REGION/SERVICE/aws4_request`. The signature itself is not checked.
fn signed_region<'a>(head: &'a Parts, in_query: Option<&'a str>) -> Result<&'a str> {
    let header = head.headers.get(AUTHORIZATION).and_then(|value| value.to_str().ok());
    let credential = header.or(in_query).unwrap_or_default();
    let Some((scope, _)) = credential.split_once("/aws4_request") else {
        return Ok(DEFAULT_REGION);
    };
    let well_formed = |region: &&str| {
        (1..=32).contains(&region.len())
            && region.chars().all(|c| c.is_ascii_alphanumeric() || c == '-')
    };
    let region = scope.rsplit('/').nth(1).filter(well_formed);
    region.ok_or_else(|| Error::new("IncompleteSignature", "The signature names no region."))
}
