resource "aws_rds_cluster" "ledger" {
  cluster_identifier  = "ledger"
  engine              = "aurora-mysql"
  master_username     = "owner"
  master_password     = "not-a-real-password"
  availability_zones  = ["us-east-1a", "us-east-1b"]
  skip_final_snapshot = true
}
