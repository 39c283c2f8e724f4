//! The server in someone's own test, as the manual shows it.

use fake_rds::{Client, Clock, Rds, Request, Server};
use serde_json::json;

#[tokio::test]
async fn a_new_account_has_no_instances() {
    let server = Server::bind("127.0.0.1:0", Rds::new(0), Clock::Instant).await.unwrap();
    let address = server.address();
    tokio::spawn(server.run());

    let mut client = Client::connect(address).await.unwrap();
    let request = Request::new("DescribeDBInstances", json!({})).unwrap();
    let reply = client.call("us-east-1", &request).await.unwrap().unwrap();
    assert_eq!(reply["DBInstances"], json!([]));
}
