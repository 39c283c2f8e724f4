variable "team" {
  default = "checkout"
}

locals {
  tags = { team = var.team, (var.team) = "yes" }
}

resource "aws_db_subnet_group" "private" {
  name       = "private"
  subnet_ids = ["subnet-01", "subnet-02", "subnet-03"]
  tags       = local.tags
}

resource "aws_db_parameter_group" "tuned" {
  name   = "tuned"
  family = "postgres17"
  tags   = local.tags
  parameter {
    name  = "log_min_duration_statement"
    value = "250"
  }
  parameter {
    name         = "shared_preload_libraries"
    value        = "pg_stat_statements"
    apply_method = "pending-reboot"
  }
}

resource "aws_db_instance" "orders" {
  identifier                      = "orders"
  engine                          = "postgres"
  engine_version                  = "17"
  instance_class                  = "db.t4g.small"
  allocated_storage               = 20
  storage_type                    = "gp3"
  storage_encrypted               = true
  username                        = "owner"
  manage_master_user_password     = true
  backup_retention_period         = 7
  performance_insights_enabled    = true
  enabled_cloudwatch_logs_exports = ["postgresql"]
  db_subnet_group_name            = aws_db_subnet_group.private.name
  parameter_group_name            = aws_db_parameter_group.tuned.name
  skip_final_snapshot             = true
  tags                            = local.tags
}

resource "aws_db_instance" "catalogue" {
  identifier                = "catalogue"
  engine                    = "mysql"
  instance_class            = "db.t4g.small"
  allocated_storage         = 20
  username                  = "owner"
  password                  = "not-a-real-password"
  final_snapshot_identifier = "catalogue-final"
  tags                      = local.tags
}

resource "aws_rds_cluster" "ledger" {
  cluster_identifier   = "ledger"
  engine               = "aurora-postgresql"
  master_username      = "owner"
  master_password      = "not-a-real-password"
  db_subnet_group_name = aws_db_subnet_group.private.name
  skip_final_snapshot  = true
  tags                 = local.tags
}

resource "aws_rds_cluster_instance" "writer" {
  identifier         = "ledger-1"
  cluster_identifier = aws_rds_cluster.ledger.id
  engine             = aws_rds_cluster.ledger.engine
  instance_class     = "db.r6g.large"
  tags               = local.tags
}
