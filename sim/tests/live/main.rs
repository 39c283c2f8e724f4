//! `rds-sim --exec`. A test that lacks something says that it was skipped, and
//! `docs/evidence/binaries.md` lists the variables.

mod agreement;
mod fields;
mod go_controller;
mod harness;
mod image;
mod plan;
mod reference;
mod safety;

use std::process::ExitCode;

use libtest_mimic::{Arguments, Trial};

/// What a test needs beyond Rust.
#[derive(Clone, Copy)]
enum Need<'a> {
    Supervisor,
    Variable(&'a str),
}

const GO_CONTROLLER: Need = Need::Variable(harness::GO_CONTROLLER);
const REAL_API: Need = Need::Variable("KUBEBUILDER_ASSETS");

fn trial(name: &str, needs: &[Need], test: impl FnOnce() + Send + 'static) -> Trial {
    let lack = |need: &Need| match need {
        Need::Supervisor => (!rds_sim_supervisor::SUPPORTED).then(|| "the supervisor".to_owned()),
        Need::Variable(name) => std::env::var_os(name).is_none().then(|| name.to_string()),
    };
    let missing: Vec<_> = needs.iter().filter_map(lack).collect();
    let name = match missing.is_empty() {
        true => name.to_owned(),
        false => format!("{name} (skipped: needs {})", missing.join(", ")),
    };
    let test = || {
        test();
        Ok(())
    };
    Trial::test(name, test).with_ignored_flag(!missing.is_empty())
}

macro_rules! trials {
    ($needs:expr => $($test:path),* $(,)?) => {
        vec![$(trial(stringify!($test), &$needs, $test)),*]
    };
}

fn main() -> ExitCode {
    let groups = [
        trials!([] =>
            reference::it_can_be_woken_through_its_log,
            reference::it_can_run_on_its_own_timers,
            safety::a_missing_tool_exits_3_with_how_to_install_it,
            safety::crds_and_variables_that_cannot_work_are_refused,
        ),
        trials!([Need::Supervisor] =>
            reference::it_passes_every_scenario,
            reference::it_passes_under_chaos,
            fields::one_that_only_the_crds_have_is_judged,
            fields::one_whose_name_tells_nothing_needs_a_mapping,
            fields::an_adopted_resource_or_export_that_is_ignored_fails,
            image::it_stands_in_for_the_binary_and_its_crds,
            reference::check_and_explore_take_a_binary,
            plan::a_binary_plays_a_change_and_an_upgrade,
            reference::an_upgrade_needs_the_earlier_release,
            reference::a_referent_whose_crd_is_missing_is_bad_input,
            reference::a_write_that_the_server_refuses_is_a_violation,
            safety::nothing_outlives_an_interrupt,
            safety::no_child_outlives_sigkill,
        ),
        trials!([Need::Supervisor, GO_CONTROLLER] =>
            go_controller::it_passes_and_its_secret_is_collected,
            go_controller::a_chaos_seed_repeats_whatever_the_jobs,
            go_controller::each_fault_strikes_it,
            go_controller::a_delayed_watch_makes_its_cache_stale,
            go_controller::its_bugs_are_found_without_a_log,
            go_controller::a_connection_elsewhere_is_refused_and_named,
            go_controller::what_cannot_be_supervised_gives_no_verdict,
            safety::a_binary_that_exits_shows_its_log_and_saw_nothing_of_the_users,
            safety::an_interrupt_ends_a_spin,
            safety::an_unprivileged_user_can_run_it,
        ),
        trials!([Need::Supervisor, GO_CONTROLLER, REAL_API] =>
            go_controller::the_real_api_gives_the_same_verdicts,
        ),
        trials!([Need::Supervisor, Need::Variable(plan::OLD_ACK), Need::Variable(plan::NEW_ACK)] =>
            plan::real_ack_has_the_effects_of_its_model,
            plan::an_upgrade_of_real_ack_shows_its_writes,
        ),
        agreement::trials(),
    ];
    libtest_mimic::run(&Arguments::from_args(), groups.into_iter().flatten().collect()).exit_code()
}
