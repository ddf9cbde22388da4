//! Threads, locksets, vector clocks and sampling.

use crate::support::*;
use faultline_api::*;

fn one() -> RaceOptions {
    RaceOptions { seeds: 1, ..RaceOptions::default() }
}

fn races(request: &Request, seed: u64, options: RaceOptions) -> RaceReport {
    let report = analyse(&Request { seed, technique: Technique::Races(options), ..request.clone() });
    assert_eq!(report.cut, None);
    let Findings::Races(report) = report.findings else { panic!("not races") };
    *report
}

/// `total 11 25 ordered`, sorted.
fn listed(races: &[Race]) -> Vec<String> {
    let label = |race: &Race| if race.ordered { " ordered" } else { "" };
    let mut all: Vec<_> =
        races.iter().map(|it| format!("{} {} {}{}", it.variable, it.lines[0], it.lines[1], label(it))).collect();
    all.sort();
    all
}

/// Two threads, whose bodies are lines 2 and 3. They are joined before line 5.
fn pair(globals: &str, first: &str, second: &str, after: &str) -> Request {
    c(&format!(
        "pthread_mutex_t m, n, o; {globals}
         void *f(void *arg) {{ {first} return NULL; }}
         void *g(void *arg) {{ {second} return NULL; }}
         int main() {{ pthread_t a, b; pthread_create(&a, 0, f, 0); pthread_create(&b, 0, g, 0); pthread_join(a, 0); pthread_join(b, 0);
         {after} return 0; }}"
    ))
}

fn locked(mutex: &str, code: &str) -> String {
    format!("pthread_mutex_lock(&{mutex}); {code} pthread_mutex_unlock(&{mutex});")
}

/// A program of the gallery as it opens, and with its fault mended.
fn gallery(name: &str) -> [Request; 2] {
    let about: Value = serde_json::from_str(&example(&name.replace(".c", ".json")).source).unwrap();
    let source = example(name).source.replace("\r\n", "\n");
    let fix = &about["fault"]["fix"][0];
    let mended = source.replace(fix["from"].as_str().unwrap(), fix["to"].as_str().unwrap());
    [source, mended].map(|source| Request { source, ..serde_json::from_value(about["request"].clone()).unwrap() })
}

#[test]
fn the_counter_has_one_race_and_one_false_alarm() {
    for seed in 0..20 {
        let report = races(&example("Counter.c"), seed, one());
        assert_eq!(listed(&report.races), ["total 11 25 ordered", "visits 13 13"]);
        assert_eq!(report.races[1].accesses[0].locks, ["lock"]);
        assert_eq!(report.races[1].accesses[1].text, "main reads it on line 25, holding no lock");
    }
}

#[test]
fn a_schedule_depends_on_its_seed_alone() {
    let run = |seed| races(&example("Counter.c"), seed, one());
    assert_eq!(run(7), run(7));
    assert_ne!(run(7).schedule, run(8).schedule);
    // Links hold seeds, so this may never change.
    assert_eq!(run(7).schedule[..6], [(0, 9), (1, 1), (2, 2), (1, 22), (2, 8), (1, 12)]);
}

#[test]
fn the_gallery_fails_as_it_opens_and_once_mended_passes_a_thousand_schedules() {
    for name in ["Counter.c", "Transfer.c", "Squares.c", "Server.c"] {
        let [faulty, mended] = gallery(name);
        let Technique::Races(options) = faulty.technique.clone() else { panic!("{name}") };
        assert!(races(&faulty, faulty.seed, RaceOptions { seeds: 1, ..options }).found_failure(), "{name}");
        let report = races(&mended, 0, RaceOptions { seeds: 1000, ..one() });
        assert_eq!((report.survey.seeds, report.found_failure()), (1000, false), "{name}");
    }
}

#[test]
fn an_update_can_be_lost_and_the_timeline_says_when() {
    for update in ["x++;", "x += 1;", "x = x + 1;", "int *p = &x; *p = *p + 1;"] {
        let request = pair("int x;", update, update, "assert(x == 2);");
        let runs: Vec<_> = (0..150).map(|seed| races(&request, seed, one())).collect();
        let loses = |run: &RaceReport| run.timeline.iter().any(|event| !event.remarks.is_empty());
        assert!(runs.iter().any(loses), "{update}");
        assert!(runs.iter().all(|run| loses(run) == run.failure.is_some()), "{update}");
    }
}

#[test]
fn cells_and_fields_are_apart() {
    let globals = "int a[2][2]; struct { int x; int y[2]; } s[2];";
    let request =
        pair(globals, "a[0][1]++; a[1][0]++; s[1].x++; s[1].y[1]++;", "a[1][0]++; s[0].x++; s[1].y[1]++;", "");
    assert_eq!(listed(&races(&request, 0, one()).races), ["a[1][0] 2 3", "s[1].y[1] 2 3"]);
}

#[test]
fn a_lockset_finds_the_race_that_a_schedule_hid() {
    let request = pair("int x;", &format!("x = 1; {}", locked("m", "")), &format!("{} x = 2;", locked("m", "")), "");
    let mut labels: Vec<_> = (0..40).flat_map(|seed| listed(&races(&request, seed, one()).races)).collect();
    assert_eq!(labels.len(), 40);
    labels.sort();
    labels.dedup();
    assert_eq!(labels, ["x 2 3", "x 2 3 ordered"]);
}

#[test]
fn different_locks_guard_nothing_and_pairwise_ones_give_a_false_alarm() {
    let report = races(&pair("int x;", &locked("m", "x++;").repeat(3), &locked("n", "x++;").repeat(3), ""), 0, one());
    assert_eq!(listed(&[report.races, report.missed].concat()), ["x 2 3"]);
    let both = |a, b| locked(a, &locked(b, "x++;"));
    let after = [both("n", "o"), both("m", "o"), both("m", "n")].concat();
    let report = races(&pair("int x;", &both("m", "n"), &both("m", "o"), &after), 0, one());
    assert!(report.races.len() == 1 && report.races[0].ordered);
}

#[test]
fn clocks_see_what_the_lockset_takes_for_initialisation() {
    let request = pair("int x;", "x = 1;", "int y = x;", "");
    let runs: Vec<_> = (0..20).map(|seed| races(&request, seed, one())).collect();
    assert!(runs.iter().any(|run| run.races.is_empty()));
    assert!(runs.into_iter().all(|run| listed(&[run.races, run.missed].concat()) == ["x 2 3"]));
}

#[test]
fn a_deadlock_says_who_waits_for_whom() {
    let [request, _] = gallery("Transfer.c");
    let waits = |report: RaceReport| report.waits.into_iter().map(|wait| wait.text).collect::<Vec<_>>();
    let expected = [
        "T1 waits on line 17 for `bank[1].lock`, which T2 holds",
        "T2 waits on line 17 for `bank[0].lock`, which T1 holds",
        "main waits on line 29 for T1 to end",
    ];
    assert_eq!(waits(races(&request, request.seed, one())), expected);
    let first = |f: &str, g: &str| waits(races(&pair("", f, g, ""), 0, one())).remove(0);
    assert!(first(&locked("m", &locked("m", "")), "").ends_with("which it holds itself"));
    assert!(first("pthread_mutex_lock(&m);", "pthread_mutex_lock(&m);").ends_with("never unlocked"));
}

#[test]
fn the_usual_idioms_run() {
    let request = c("#include <pthread.h>
        typedef struct { int id; int *sum; pthread_mutex_t *lock; } job;
        void finish(long n) { pthread_exit((void *) (n * 10)); }
        void *work(void *arg) {
            job *j = (job *) arg;
            pthread_mutex_lock(j->lock); *j->sum += j->id; pthread_mutex_unlock(j->lock);
            if (j->id == 1) finish(j->id);
            return (void *) (long) j->id;
        }
        void *last(void *arg) { printf(\"%d\", (int) (long) arg); pthread_exit(NULL); }
        int main() {
            pthread_t t[3]; job jobs[3]; pthread_mutex_t locks[2]; int sum = 0; long results = 0;
            pthread_mutex_init(&locks[1], NULL);
            for (int i = 0; i < 3; i++) {
                jobs[i].id = i; jobs[i].sum = &sum; jobs[i].lock = locks + 1;
                if (pthread_create(&t[i], NULL, work, (void *) &jobs[i]) != 0) { perror(\"create\"); exit(1); }
            }
            for (int i = 0; i < 3; i++) { void *result; pthread_join(t[i], &result); results += (long) result; }
            pthread_mutex_destroy(&locks[1]);
            pthread_create(t, NULL, last, (void *) (results * 10 + sum));
            pthread_detach(t[0]);
            pthread_exit(NULL);
        }");
    for seed in 0..30 {
        let report = races(&request, seed, one());
        assert_eq!((report.stdout.as_str(), report.found_failure()), ("123", false));
    }
    assert_eq!(runs(request)[0].stdout, "123");
}

#[test]
fn each_point_of_the_plot_is_that_of_separate_runs() {
    let (request, options) = (example("Server.c"), RaceOptions { skid: true, ..one() });
    let survey = races(&request, 5, RaceOptions { seeds: 8, ..options.clone() }).survey;
    for (curve, (randomise, extend)) in survey.curves.iter().zip([(false, false), (true, false), (true, true)]) {
        for point in curve.points.iter().step_by(2) {
            let options = RaceOptions { period: Some(point.period), randomise, extend, ..options.clone() };
            let runs: Vec<_> = (5..13).map(|seed| races(&request, seed, options.clone())).collect();
            let with = |is: fn(&Race) -> bool| runs.iter().filter(|run| run.races.iter().any(is)).count() as u32;
            let sum =
                |of: fn(&Sampling) -> u32| f64::from(runs.iter().flat_map(|run| &run.sampling).map(of).sum::<u32>());
            let expected = DetectionPoint {
                period: point.period,
                detected: with(|race| !race.ordered),
                false_alarms: with(|race| race.explanation.contains("skid")),
                examined: sum(|it| it.examined) / sum(|it| it.accesses),
            };
            assert_eq!(*point, expected, "{}", curve.name);
        }
    }
}

#[test]
fn bias_skid_and_extension_show_on_the_server() {
    let at = |period, skid, padding| {
        let curves =
            races(&example("Server.c"), 0, RaceOptions { skid, padding, ..RaceOptions::default() }).survey.curves;
        [0, 1, 2].map(|curve| curves[curve].points.iter().find(|point| point.period == period).unwrap().clone())
    };
    let [plain, randomised, _] = at(8, false, false);
    assert!(plain.detected < 10 && randomised.detected > 80, "{plain:?} {randomised:?}");
    assert!((plain.examined - 0.125).abs() < 0.005 && (randomised.examined - 0.125).abs() < 0.005);
    let [_, randomised, extended] = at(32, false, false);
    assert!(extended.detected > 2 * randomised.detected, "{randomised:?} {extended:?}");
    assert!(at(8, true, false)[1].false_alarms > 50);
    assert_eq!(at(8, true, true), at(8, false, false));
}

#[test]
fn extension_recovers_only_addresses_that_follow() {
    // With one sample, in any place, these are the numbers of accesses that it can lead to.
    let examined = |body: &str| {
        let source = format!(
            "int x, y, a[4], *p = a; void *f(void *arg) {{ int i = 0; {body} return 0; }}
            int main(int never) {{ if (never) {{ pthread_t t; pthread_create(&t, 0, f, 0); }} f(0); return 0; }}"
        );
        let options = RaceOptions { period: Some(4), extend: true, ..one() };
        let request = given(c(&source), "never = 0");
        let all = (0..40).filter_map(|seed| races(&request, seed, options.clone()).sampling).map(|it| it.examined);
        Vec::from_iter(std::collections::BTreeSet::from_iter(all.filter(|&count| count > 0)))
    };
    assert_eq!(examined("x = y; a[i] = 1;"), [3]);
    assert_eq!(examined("x = 1; i++; a[i] = 1;"), [1, 2]);
    assert_eq!(examined("x = 1; *p = 1;"), [2, 3]);
    assert_eq!(examined("x = 1; if (i == 0) y = 1;"), [1]);
}

#[test]
fn the_adaptive_rate_keeps_to_its_overhead() {
    for overhead in [25, 100, 200] {
        let options = RaceOptions { overhead: Some(overhead), ..one() };
        let paid = races(&example("Counter.c"), 0, options).sampling.unwrap().overhead / f64::from(overhead);
        assert!((0.7..1.15).contains(&paid), "{overhead}: {paid}");
    }
}

#[test]
fn what_does_not_fit_is_refused_by_name() {
    let refused = |request, options| refusal(&Request { technique: Technique::Races(options), ..request });
    assert!(refused(example("AbsMinus.java"), one()).contains("Java"));
    assert!(refused(c("int main() { return 0; }"), one()).contains("never calls `pthread_create`"));
    assert!(refused(example("Counter.c"), RaceOptions { period: Some(0), ..one() }).contains("period"));
    assert!(refused(pair("", "pthread_mutex_trylock(&m);", "", ""), one()).contains("pthread_mutex_trylock"));
    assert!(refused(pair("pthread_cond_t ready;", "", "", ""), one()).contains("pthread_cond_t"));
}

#[test]
fn printing_or_measuring_a_string_reads_it() {
    for read in ["printf(\"%s\", text);", "puts(text);", "int length = strlen(text);"] {
        let found = |write: &str, read: &str| {
            let report = races(&pair("char text[8] = \"hi\";", write, read, ""), 0, one());
            listed(&[report.races, report.missed].concat())
        };
        assert_eq!(found("text[2] = '!';", read), ["text[2] 2 3"], "{read}");
        assert!(found("text[5] = '!';", read).is_empty(), "{read}");
        assert!(found(&locked("m", "text[0] = 'H';"), &locked("m", read)).is_empty(), "{read}");
    }
}

#[test]
fn a_block_is_named_by_its_line_and_the_librarys_own_state_is_no_race() {
    let request = c("struct cell { int a, b; } *p;
        void *f(void *arg) { p->b = rand(); return NULL; }
        int main() { pthread_t t; p = malloc(sizeof *p); pthread_create(&t, 0, f, 0);
        p->b = rand(); pthread_join(t, 0); return 0; }");
    assert_eq!(listed(&races(&request, 0, one()).races), ["(block from line 3).b 2 4"]);
}
