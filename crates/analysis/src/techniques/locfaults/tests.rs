use super::corrections::{Corrections, Known};
use super::failing::Failing;
use crate::Host;
use crate::base::session::Session;
use faultline_api::{Language, LocateOptions, Request};
use faultline_solver::Budget;
use std::time::Duration;

const SUM: &str = "//@ ensures \\result == n * (n + 1) / 2;
int sum(int n) {
    int s = 0;
    for (int i = 1; i < n; i++)
        s = s + i;
    return s;
}";

/// Finds the failing path's sets in two turns: the first may do only this much `work`, and the second has no limit.
/// Unless `is_kept`, the paused search is dropped between them, as it is when many paths are postponed.
///
/// Returns the sets, and the work that had been done when the first turn was cut, if it was.
fn resumed(failing: &Failing, work: u64, is_kept: bool) -> (Vec<String>, Option<u64>) {
    let start = || Corrections::new(failing, failing.walk(&[]), 3, &Budget::unlimited()).unwrap();
    let (mut corrections, mut known, mut sets) = (start(), Known::default(), Vec::new());
    let mut keep = |place, mcs: faultline_api::Mcs| {
        sets.insert(place, mcs.members.iter().map(|member| member.at.to_string()).collect::<Vec<_>>().join(" "));
        Ok(())
    };
    let budget = Budget::unlimited().limit_work(work);
    let cut = corrections.resume(&mut known, &budget, &mut keep).err().map(|_| budget.spent());
    if !is_kept {
        corrections = start();
    }
    corrections.resume(&mut known, &Budget::unlimited(), &mut keep).unwrap();
    (sets, cut)
}

#[test]
fn a_path_has_the_same_sets_wherever_its_first_turn_is_cut() {
    let request =
        Request { source: SUM.into(), language: Some(Language::C), input: "n = 3".into(), ..Request::default() };
    let host = Host { clock: || Duration::ZERO, events: &|_| {} };
    let check = |session: &Session| {
        let case = session.trials()?.remove(0).case;
        for (plain, is_kept) in [(true, true), (false, true), (false, false)] {
            let options = LocateOptions { plain, ..LocateOptions::default() };
            let failing = Failing::within(session, &options, &case, 10);
            // Any limit below the work at which a turn was cut would cut it at the same point. So taking that work as
            // the next limit visits every point at which a turn can be cut.
            let (mut next, mut points) = (Some(0), 0);
            while let Some(work) = next {
                let (sets, cut) = resumed(&failing, work, is_kept);
                assert_eq!(sets, ["3", "5:1", "4:1", "5:2", "6"], "plain: {plain}, work: {work}");
                (next, points) = (cut, points + 1);
            }
            assert!(points > 6, "{points}");
        }
        Ok(())
    };
    Session::open(&request, &host, check).unwrap();
}
