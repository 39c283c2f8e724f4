use rds_sim::{Subject, Suite};
use subnet_controller::Subnets;

#[test]
fn scenarios() {
    Suite::new("scenarios").with(Subject::new("subnets", || Subnets)).assert();
}
