//! The scenario that `check` makes of plain manifests.

use serde_json::{Value, json};

use super::Stack;
use super::stand_ins::StandIns;
use crate::json::{self, Json};
use crate::kinds::{Adoption, Kind};
use crate::kube::Object;
use crate::scenario::script::Script;

pub struct LifeCycle {
    pub script: Script,
    /// The `settle` that ends each stage.
    pub stages: Vec<(usize, &'static str)>,
    pub notes: Vec<String>,
}

fn with_new_tag(kind: &Kind, object: &Value) -> Value {
    let mut tags = kind.spec(object).items("tags").to_vec();
    tags.push(json!({"key": "rds-sim-check", "value": "added"}));
    json::merged(object, &kind.with_spec(json!({"tags": tags})))
}

/// A policy of the user's own stands.
fn adopting(kind: &Kind, object: &Object) -> Value {
    match kind.adoption(object) {
        Ok(Adoption::Never) if !kind.is_read_only(object) => {
            json::merged(object, &kind.adoption_patch(Adoption::AdoptOrCreate, ""))
        }
        _ => object.to_json(),
    }
}

impl LifeCycle {
    pub fn of(stack: &Stack) -> Self {
        let StandIns { script: preparation, objects: stand_ins, mut notes, .. } =
            StandIns::new(stack, &stack.existing);
        let mut cycle = Self { script: Script::default(), stages: Vec::new(), notes: Vec::new() };
        cycle.script.keys = json::fields(&json!({"name": stack.name, "region": stack.region}));
        cycle.script.steps.extend(stack.imports.iter().map(|file| json!({"existing": file})));
        cycle.script.steps.extend(preparation.steps);
        if !cycle.script.steps.is_empty() {
            cycle.script.settle();
        }
        let each = |edit: &dyn Fn(&Kind, &Object) -> Value| -> Vec<_> {
            stack.managed().map(|(kind, it)| edit(kind, it)).collect()
        };
        let namespaces =
            stack.objects.iter().filter(|it| it["kind"] == "Namespace").map(Object::to_json);
        let around = namespaces.chain(stand_ins);

        if !stack.imports.is_empty() {
            cycle.stage("adopt", around.chain(each(&adopting)));
            let absent = stack
                .managed()
                .map(|(kind, it)| stack.resource_of(kind, it))
                .filter(|it| !stack.existing.contains(it));
            notes
                .extend(absent.map(|it| {
                    format!("{it} is not among the existing resources of {}", it.region)
                }));
            return Self { notes, ..cycle };
        }

        cycle.stage("create", around.chain(each(&|_, it| it.to_json())));
        let retained = |kind: &Kind, it: &Value| json::merged(it, &kind.retention_patch(true));
        // Applying an adopted object again would put its placeholders back.
        let is_placeholder = |kind: &Kind, it: &Object| kind.adoption(it) == Ok(Adoption::Adopt);
        for (kind, object) in stack.managed().filter(|(kind, it)| is_placeholder(kind, it)) {
            let tags =
                kind.with_spec(json!({"tags": kind.spec(&with_new_tag(kind, object))["tags"]}));
            cycle.script.patch(object, retained(kind, &tags));
        }
        let plain = || stack.managed().filter(|(kind, it)| !is_placeholder(kind, it));
        cycle.stage("add a tag", plain().map(|(kind, it)| retained(kind, &with_new_tag(kind, it))));
        let names = each(&|_, it| it.to_json());
        cycle.script.delete(&names, true);
        cycle.stage("retain and delete", []);
        let adopted = |kind: &Kind, it: &Object| {
            json::merged(&adopting(kind, it), &kind.retention_patch(false))
        };
        cycle.stage("adopt", each(&adopted));
        for (kind, object) in
            stack.managed().filter(|(kind, it)| kind.spec(it)["deletionProtection"] == true)
        {
            cycle.script.patch(object, kind.with_spec(json!({"deletionProtection": false})));
            cycle.stage("lift deletion protection", []);
        }
        cycle.script.delete(&names, false);
        cycle.stage("delete", []);
        Self { notes, ..cycle }
    }

    pub fn stage_at(&self, step: usize) -> &'static str {
        self.stages.iter().find(|(last, _)| step <= *last).map_or("the end", |(_, name)| name)
    }

    fn stage(&mut self, name: &'static str, objects: impl IntoIterator<Item = Value>) {
        let objects: Vec<_> = objects.into_iter().collect();
        if !objects.is_empty() {
            self.script.apply(objects);
        }
        self.stages.push((self.script.settle(), name));
    }
}
