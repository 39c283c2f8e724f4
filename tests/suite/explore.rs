//! Short seeded searches.

use rds_sim::{Explorer, Runner, Scenario};

use crate::built_in;

#[test]
fn the_reference_passes_a_search_that_reaches_every_fault() {
    let search = Explorer::new().seed(7).runs(1000).explore(&built_in("reference")).unwrap();
    assert!(search.outcome.ok && search.unreached.faults.is_empty(), "{search}");
}

#[test]
fn a_short_search_says_what_it_never_reached() {
    let search = Explorer::new().runs(1).explore(&built_in("reference")).unwrap();
    let it = &search.unreached;
    assert!(
        it.fields.len() > 50
            && it.statuses.contains(&"promoting".to_owned())
            && it.faults.len() > 2,
        "{search}"
    );
}

#[test]
fn known_faults_are_found_with_no_hints_as_short_cases_that_replay() {
    for (controller, runs, cause) in [
        ("ack@1.6.0", 20, "DBInstance no-lingering-diff unset fields after adoption"),
        ("crossplane@0.17.0", 8, "RDSInstance never sends tags"),
    ] {
        let search = Explorer::new().runs(runs).explore(&built_in(controller)).unwrap();
        assert!(search.findings.iter().any(|finding| finding.cause == cause), "{search}");
        for finding in &search.findings {
            let case = Scenario::parse("found.yaml", &finding.scenario).unwrap();
            let outcome = Runner::new().run(&case, &built_in(controller)).unwrap();
            assert!(
                outcome.ok && outcome.violating_runs == 1 && finding.steps <= 8,
                "{}",
                finding.scenario
            );
        }
    }
}

#[test]
fn values_that_the_user_never_wrote_do_not_get_the_reference_stuck() {
    let instance = "{apiVersion: rds.services.k8s.aws/v1alpha1, kind: DBInstance, metadata: {name: db, annotations: POLICY}, \
        spec: {dbInstanceIdentifier: db, dbInstanceClass: db.m5.large, engine: postgres, allocatedStorage: 20, \
        masterUsername: owner, manageMasterUserPassword: true, storageEncrypted: true}}";
    let defaulted_key = format!("
  - apply: {}
  - settle
  - patch: {{object: DBInstance/db, merge: {{spec: {{storageEncrypted: false}}}}}}
  - rds: {{action: DeleteDBInstance, input: {{DBInstanceIdentifier: db, SkipFinalSnapshot: true}}}}", instance.replace("POLICY", "{}"));
    let adopted_pin = format!("
  - rds:
      action: CreateDBInstance
      input: {{DBInstanceIdentifier: db, DBInstanceClass: db.m5.large, Engine: postgres, EngineVersion: '16',
              AllocatedStorage: 20, AutoMinorVersionUpgrade: false, MasterUsername: u, ManageMasterUserPassword: true}}
  - apply: {}
  - settle
  - patch: {{object: DBInstance/db, merge: {{spec: {{engineVersion: '16.8'}}}}}}", instance.replace("POLICY", "{services.k8s.aws/adoption-policy: adopt}"));
    for steps in [defaulted_key, adopted_pin] {
        let outcome = crate::run(&format!("version: 1\nsteps:{steps}"), &built_in("reference"));
        assert!(outcome.ok, "{outcome}");
    }
}
