//! What the importer takes must be safe to describe, modify and delete.
#![no_main]

use fake_rds::{Import, Rds, Request};
use serde_json::json;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(import) = Import::parse(text) else { return };
    let mut rds = Rds::new(0);
    // The first call starts the record.
    rds.take_changes();
    rds.import("us-east-1", &import);
    for change in rds.take_changes() {
        let (of, resource) = (change.resource.resource_type, &change.resource);
        for (verb, plural, mut input) in [
            ("Describe", "s", json!({})),
            ("Modify", "", json!({"BackupRetentionPeriod": 9, "ApplyImmediately": true})),
            ("Delete", "", json!({"SkipFinalSnapshot": true})),
            ("Delete", "", json!({})),
        ] {
            input[of.identifier_member()] = resource.name.clone().into();
            if let Ok(request) = Request::new(&format!("{verb}{}{plural}", of.noun()), input) {
                rds.call(&resource.region, &request).ok();
            }
            rds.finish_transitions();
        }
    }
});
