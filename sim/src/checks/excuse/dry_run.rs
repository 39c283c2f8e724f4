//! Sends the user's own values, and nothing else, to a copy of the fake. What RDS refuses then, it
//! would refuse of any controller.

use fake_rds::{ErrorClass, Rds, Request, Truth};
use serde_json::{Value, json};

use super::obstacle::Obstacle;
use crate::base::json::{self, Fields};
use crate::checks::drift::{Drift, DriftSubject};
use crate::checks::equality::was_sent_unasked;
use crate::checks::view::ObjectView;
use crate::event::Difference;
use crate::kinds::Asks;
use crate::kinds::requests::{self, action, naming};

/// Stands in for a password that the controller is to make up.
const ANY_PASSWORD: &str = "any-valid-password";

/// Its calls build on each other. Each method returns the obstacles that its calls meet.
pub struct DryRun<'a> {
    view: &'a ObjectView<'a>,
    /// The copy, with its transitions finished. Made at the first call, since most objects need none.
    rds: Option<Rds>,
}

impl<'a> DryRun<'a> {
    pub fn new(view: &'a ObjectView<'a>) -> Self {
        Self { view, rds: None }
    }

    pub fn create(&mut self) -> Option<Obstacle> {
        let history = self.view.history;
        let kind = history.kind;
        let desired_fields = self.view.desired_fields();
        let values: Vec<_> =
            desired_fields.iter().map(|desired| (desired.mapping, &*desired.value)).collect();

        let mut input = requests::create(kind.resource, &history.resource.name, &values);
        input.insert(
            "Tags".to_owned(),
            requests::tag_list(&kind.tags_at_creation(history.wanted())),
        );
        let password = self.view.users_password().or_else(|| self.made_up_password());
        json::set(&mut input, "MasterUserPassword", password.into());

        let object = self.view.resolved(history.wanted());
        requests::hold_back_for_copy(kind, &object, &mut input);
        let (action, input) = requests::creation(kind, &object, input);
        self.send(&action, input)
    }

    /// Sends the settings that have drifted and can be modified, and the password if it is due.
    pub fn modify(&mut self, drifts: &[Drift], truth: Truth) -> Option<Obstacle> {
        let mut values = Vec::new();
        let mut fields = Vec::new();
        for Drift { subject, difference } in drifts {
            if let DriftSubject::Setting(mapping) = *subject
                && !mapping.is_fixed()
                && !was_sent_unasked(self.view, mapping)
            {
                values.push((mapping, &difference.wanted));
                fields.push(difference.field.clone());
            }
        }

        let settings = truth.settings();
        let password = self.password_to_set(&values, &settings, truth);
        if values.is_empty() && password.is_none() {
            return None;
        }

        let history = self.view.history;
        let mut input = requests::modify(history.kind, history.wanted(), &values, &settings);
        json::set(&mut input, "MasterUserPassword", password.into());
        let obstacle = self.send(&action("Modify", history.kind.resource), input)?;
        Some(Obstacle { fields, ..obstacle })
    }

    fn password_to_set(
        &self,
        values: &requests::Values,
        settings: &Fields,
        truth: Truth,
    ) -> Option<String> {
        // RDS demands some password when it stops managing its own.
        let ends_management = values
            .iter()
            .any(|(mapping, value)| mapping.name == "ManageMasterUserPassword" && **value == false);
        if ends_management {
            return self.view.users_password().or_else(|| self.made_up_password());
        }

        let is_managed = settings.contains_key("MasterUserSecret");
        let is_new = |password: &String| is_managed || truth.password_is(password) == Some(false);
        self.view.users_password().filter(is_new)
    }

    fn made_up_password(&self) -> Option<String> {
        let history = self.view.history;
        let is_made_up = history.kind.needs_generated_password(history.wanted())
            || self.view.fills_password_secret();
        is_made_up.then(|| ANY_PASSWORD.to_owned())
    }

    /// Removes the tags that are there first, so that they do not count against the limit.
    pub fn replace_tags(&mut self, field: &str) -> Vec<Obstacle> {
        let history = self.view.history;
        let Some(arn) = self.view.truth().map(Truth::arn) else { return Vec::new() };
        let mut obstacles = Vec::new();

        let present = self.view.truth().into_iter().flat_map(|truth| truth.tags().keys());
        let keys: Vec<_> = present.filter(|key| !key.starts_with("aws:")).collect();
        let removal = json!({"ResourceName": arn, "TagKeys": keys});
        obstacles.extend(self.send("RemoveTagsFromResource", removal));

        let tags = requests::tag_list(&history.kind.tags(history.wanted()));
        let addition = json!({"ResourceName": arn, "Tags": tags});
        if let Some(obstacle) = self.send("AddTagsToResource", addition) {
            obstacles.push(Obstacle { fields: vec![field.to_owned()], ..obstacle });
        }
        obstacles
    }

    /// Sends each parameter in a call of its own, to tell which ones are refused.
    pub fn set_parameters(&mut self, difference: &Difference) -> Vec<Obstacle> {
        let history = self.view.history;
        let resource = &history.resource;
        let mut obstacles = Vec::new();
        for (name, value) in json::entries(&difference.wanted) {
            if value.is_null() {
                continue;
            }

            let chosen_method = history.kind.conventions.apply_method(history.wanted(), name);
            let method = chosen_method.unwrap_or("pending-reboot");
            let entry =
                json!({"ParameterName": name, "ParameterValue": value, "ApplyMethod": method});
            let mut input = naming(resource.resource_type, &resource.name);
            input.insert("Parameters".to_owned(), json!([entry]));

            if let Some(mut obstacle) = self.send(&action("Modify", resource.resource_type), input)
            {
                obstacle.fields.push(difference.field.clone());
                obstacle.words.push(name.clone());
                obstacles.push(obstacle);
            }
        }
        obstacles
    }

    pub fn delete(&mut self) -> Option<Obstacle> {
        let history = self.view.history;
        let kind = history.kind;
        if kind.lifts_protection(history.wanted()) {
            let mut input = naming(kind.resource, &history.resource.name);
            input.insert("DeletionProtection".to_owned(), false.into());
            // A refusal of this matters only if the deletion is then refused too.
            self.send(&action("Modify", kind.resource), input);
        }

        let input =
            requests::delete(kind, &self.view.resolved(history.wanted()), &history.resource.name);
        self.send(&requests::deletion_action(kind), input)
    }

    fn send(&mut self, action: &str, input: impl Into<Value>) -> Option<Obstacle> {
        let view = self.view;
        let rds = self.rds.get_or_insert_with(|| {
            let mut copy = view.world.rds.clone();
            copy.finish_transitions();
            copy
        });

        let region = view.region();
        let reply =
            Request::new(action, input.into()).and_then(|request| rds.call(region, &request));
        let refusal = reply.err()?;
        // A gap in the fake says nothing of what RDS would do.
        if refusal.is_not_implemented() {
            return None;
        }

        Some(Obstacle {
            reason: format!("RDS refuses {action} with the user's own values: {refusal}"),
            fields: Vec::new(),
            words: self.words_for(action, refusal),
        })
    }

    /// The words by which a condition can name a refusal.
    fn words_for(&self, action: &str, refusal: fake_rds::Error) -> Vec<String> {
        let mut words = match refusal.class() {
            ErrorClass::AlreadyExists => vec!["already exists".to_owned()],
            ErrorClass::NotFound => {
                let named =
                    self.view.resolutions().into_iter().flat_map(|one| match one.link.asks {
                        Asks::Named(names) => names,
                        Asks::Matching(_) | Asks::Family(_) => Vec::new(),
                    });
                named.map(|referent| referent.name().to_owned()).collect()
            }
            ErrorClass::MissingParameter => {
                let is_missing =
                    |member: &&str| refusal.message.split(' ').any(|word| word == *member);
                Request::members(action).filter(is_missing).map(str::to_owned).collect()
            }
            _ => Vec::new(),
        };
        words.push(refusal.code);
        words
    }
}
