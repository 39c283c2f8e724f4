//! What stands between an object and what it asks, whichever controller manages it.

use std::fmt::Display;

use fake_rds::Truth;

use super::dry_run::DryRun;
use crate::checks::drift::{self, Drift, DriftSubject};
use crate::checks::equality::was_sent_unasked;
use crate::checks::history::{Absent, ObjectHistory, Phase, Resolution};
use crate::checks::view::ObjectView;
use crate::kinds::api;
use crate::kinds::conditions::{Complaint, PAUSED};
use crate::kinds::{Adoption, FieldMapping};

/// Something that no controller could get past.
pub struct Obstacle {
    pub reason: String,
    /// The fields that it keeps from being delivered.
    pub fields: Vec<String>,
    /// The words by which a condition can name it, besides those fields.
    pub words: Vec<String>,
}

impl Obstacle {
    fn paused() -> Self {
        Self {
            reason: "it is paused".to_owned(),
            fields: Vec::new(),
            words: vec![PAUSED.to_owned()],
        }
    }

    fn absence(what: impl Display, name: &str) -> Self {
        let words = ["not found", "does not exist", "missing", name].map(str::to_owned).into();
        Self { reason: format!("{what} is absent"), fields: Vec::new(), words }
    }

    fn fixed_field(field: &str) -> Self {
        let reason = format!("{field} is fixed at creation");
        Self { reason, fields: vec![field.to_owned()], words: Vec::new() }
    }

    fn rival(rival: &ObjectHistory) -> Self {
        Self {
            reason: format!("{} was made for {}", rival.resource, rival.name),
            fields: Vec::new(),
            words: vec!["already exists".to_owned(), rival.name.to_string()],
        }
    }

    pub fn is_named_by(&self, complaint: &Complaint) -> bool {
        self.fields.iter().any(|field| complaint.names_field(field))
            || self.words.iter().any(|word| complaint.mentions(word))
    }
}

pub fn find(view: &ObjectView) -> Vec<Obstacle> {
    let history = view.history;
    if history.kind.conventions.is_paused(history.wanted()) {
        return vec![Obstacle::paused()];
    }

    let truth = view.truth().filter(|truth| !truth.is_being_deleted());
    if history.phase == Phase::Deleting {
        return match truth {
            Some(_) => obstacle_to_deletion(view).into_iter().collect(),
            None => Vec::new(),
        };
    }

    let must_exist = !history.permissions().create || history.adoption() == Adoption::Adopt;
    if truth.is_none() && must_exist {
        return vec![Obstacle::absence(&history.resource, &history.resource.name)];
    }

    let mut obstacles = absences(view);
    match truth {
        Some(truth) if !must_be_created_anew(view) => {
            if history.is_held_to_spec() {
                obstacles.extend(view.run_history.rival_of(history).map(Obstacle::rival));
                obstacles.extend(obstacles_to_update(view, truth));
            }
        }
        _ => obstacles.extend(DryRun::new(view).create()),
    }
    obstacles
}

/// A resource of that name exists, and a controller would take it for someone else's. Without its
/// finalizer, it may do so with its own.
fn must_be_created_anew(view: &ObjectView) -> bool {
    let history = view.history;
    let is_known_as_own = history.owns_resource && !history.has_lost_finalizer;
    !is_known_as_own && !history.is_read_only() && history.adoption() == Adoption::Never
}

/// The password and the referenced objects that are not there.
fn absences(view: &ObjectView) -> Vec<Obstacle> {
    let mut absences = Vec::new();
    if let Some(source) = view.history.kind.password_source(view.history.wanted())
        && view.secret_value(&source).is_none()
        && !view.fills_password_secret()
    {
        let what = format!("the key {} of {}", source.key, source.secret);
        absences.push(Obstacle::absence(what, source.secret.name()));
    }

    for Resolution { link, value } in view.resolutions() {
        if let Err(Absent { what, name }) = value
            && !link.is_optional
        {
            let mut absence = Obstacle::absence(what, &name);
            absence.words.push("cannot resolve references".to_owned());
            absences.push(absence);
        }
    }
    absences
}

fn obstacle_to_deletion(view: &ObjectView) -> Option<Obstacle> {
    let protection = FieldMapping::find(view.history.kind.resource, "DeletionProtection");
    let is_self_inflicted = protection.is_some_and(|mapping| was_sent_unasked(view, mapping));
    if !view.resource_must_go() || is_self_inflicted {
        return None;
    }
    DryRun::new(view).delete()
}

fn obstacles_to_update(view: &ObjectView, truth: Truth) -> Vec<Obstacle> {
    let drifts = drift::find(view);
    let mut dry_run = DryRun::new(view);
    let mut obstacles = Vec::new();
    obstacles.extend(dry_run.modify(&drifts, truth));

    for Drift { subject, difference } in &drifts {
        match subject {
            DriftSubject::Tags => obstacles.extend(dry_run.replace_tags(&difference.field)),
            DriftSubject::Parameters => obstacles.extend(dry_run.set_parameters(difference)),
            DriftSubject::Setting(mapping) => {
                if mapping.is_fixed() && !was_created_wrongly(view, mapping) {
                    obstacles.push(Obstacle::fixed_field(&difference.field));
                }
            }
            DriftSubject::Identity => obstacles.push(Obstacle::fixed_field(&difference.field)),
            DriftSubject::Existence => {}
        }
    }
    obstacles
}

/// The user asked for this value from the start, and the controller sent another or none.
fn was_created_wrongly(view: &ObjectView, mapping: &FieldMapping) -> bool {
    let history = view.history;
    let kind = history.kind;
    let Some(field) = kind.field_for_member(mapping.name) else { return false };

    let wanted = kind.given(history.wanted(), field.name);
    let is_unedited =
        history.versions.iter().all(|version| kind.given(version, field.name) == wanted);
    // A restore or a replica has no input for most fixed fields.
    let could_be_sent = match kind.source(&view.resolved(history.wanted())) {
        Some(source) => api::takes(source.action, mapping.name),
        None => true,
    };
    let was_left_out = could_be_sent && is_unedited && !history.sent.contains_key(mapping.name);

    history.created_resource && (was_left_out || was_sent_unasked(view, mapping))
}
