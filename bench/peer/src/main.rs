//! `winterbaume-rds` behind a bare axum handler, on the loopback port in its argument.

use std::sync::Arc;

use axum::body::Bytes;
use axum::http::{HeaderMap, StatusCode};
use winterbaume_core::{MockRequest, MockService};

#[tokio::main]
async fn main() -> std::io::Result<()> {
    let service = Arc::new(winterbaume_rds::RdsService::new());
    let handler = async move |headers: HeaderMap, body: Bytes| {
        // The crate reads the region from this text, and makes no connection.
        let uri = "https://rds.us-east-1.amazonaws.com/".to_owned();
        let response = service.handle(MockRequest { method: "POST".into(), uri, headers, body }).await;
        (StatusCode::from_u16(response.status).unwrap_or_default(), response.body)
    };
    let port = std::env::args().nth(1).expect("a port");
    let listener = tokio::net::TcpListener::bind(format!("127.0.0.1:{port}")).await?;
    axum::serve(listener, axum::Router::new().fallback(handler)).await
}
