use rds_sim::{Explorer, Subject};
use subnet_controller::Subnets;

#[test]
fn a_search_finds_what_this_small_controller_leaves_out() {
    let search = Explorer::new().runs(20).explore(&Subject::new("subnets", || Subnets)).unwrap();
    assert!(search.findings.iter().any(|found| found.cause.contains("tags")), "{search}");
}
