//! Pictures are checked by their geometry.

use super::*;
use faultline_api::{BoxForm, BoxRole, Content, Link, Slot};
use rand::{Rng, SeedableRng};

const WIDTH: i32 = 560;

fn pointer(name: &str, to: Option<usize>) -> Slot {
    let content = to.map_or(Content::Null, |to| Content::Link(Link { to, ..Link::default() }));
    Slot { name: name.into(), content, is_reference: true, is_changed: false }
}

/// A frame that points to box 1, and a node for each row of targets. A target of 0 is null.
fn nodes<const N: usize>(fields: [&str; N], targets: &[[usize; N]]) -> Vec<MemoryBox> {
    let slots = vec![pointer("first", Some(1))];
    let frame = MemoryBox { form: BoxForm::Frame, role: BoxRole::Running, slots, ..MemoryBox::default() };
    let node = |(key, targets): (u64, &[usize; N])| {
        let slots = fields.iter().zip(targets).map(|(name, &to)| pointer(name, (to > 0).then_some(to))).collect();
        MemoryBox { key, title: "node".into(), kind: "node".into(), slots, ..MemoryBox::default() }
    };
    std::iter::once(frame).chain((1..).zip(targets).map(node)).collect()
}

fn bounds(boxes: &[MemoryBox], places: &str) -> (Vec<Rect>, String) {
    let (scene, places) = scene(boxes, WIDTH, places);
    (scene.figures.iter().map(|figure| figure.bounds).collect(), places)
}

#[test]
fn a_list_is_a_row_in_its_own_order_that_snakes_back() {
    let (at, _) = bounds(&nodes(["next"], &[[3], [4], [2], [5], [0]]), "");
    assert!(at[1].right < at[3].left && at[3].right < at[2].left && at[1].top == at[2].top, "{at:?}");
    assert!(at[4].left == at[2].left && at[4].top > at[2].bottom && at[5].right < at[4].left, "{at:?}");
}

#[test]
fn a_doubly_linked_ring_is_a_row_too() {
    let (at, _) = bounds(&nodes(["prev", "next"], &[[3, 2], [1, 3], [2, 1]]), "");
    assert!(at[1].right < at[2].left && at[2].right < at[3].left && at[1].top == at[3].top, "{at:?}");
}

#[test]
fn a_tree_has_each_child_below_and_on_its_own_side_whatever_its_fields_are_called() {
    for fields in [["left", "right"], ["gauche", "droite"]] {
        let (at, _) = bounds(&nodes(fields, &[[3, 2], [4, 0], [0, 5], [0, 0], [0, 0]]), "");
        for (parent, child, is_left) in [(1, 3, true), (1, 2, false), (2, 4, true), (3, 5, false)] {
            assert!(at[child].top > at[parent].bottom && (at[child].left < at[parent].left) == is_left, "{at:?}");
        }
    }
}

#[test]
fn a_list_stands_still_while_it_is_reversed() {
    let (first, mut places) = bounds(&nodes(["next"], &[[2], [3], [4], [0]]), "");
    for state in [[0, 3, 4, 0], [0, 1, 4, 0], [0, 1, 2, 0], [0, 1, 2, 3]] {
        let now;
        (now, places) = bounds(&nodes(["next"], &state.map(|to| [to])), &places);
        assert_eq!(now, first, "{state:?}");
    }
}

#[test]
fn a_list_makes_room_for_a_node_in_its_middle() {
    let (_, places) = bounds(&nodes(["next"], &[[2], [0], [2]]), &bounds(&nodes(["next"], &[[2], [0]]), "").1);
    let (at, _) = bounds(&nodes(["next"], &[[3], [0], [2]]), &places);
    assert!(at[1].right < at[3].left && at[3].right < at[2].left, "{at:?}");
}

#[test]
fn whatever_the_pointers_no_boxes_overlap_and_no_arrow_crosses_one() {
    let overlap = |a: Rect, b: Rect| a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(1);
    let mut places = "560 99999999999 1 7 nonsense".to_owned();
    for round in 0..150 {
        let count = random.random_range(1..14);
        let mut target = || if random.random_range(0..3) == 0 { 0 } else { random.random_range(1..=count) };
        let targets: Vec<_> = (0..count).map(|_| [target(), target()]).collect();
        let boxes = nodes([["left", "right"], ["prev", "next"], ["next", "other"]][round % 3], &targets);
        let drawn;
        (drawn, places) = scene(&boxes, WIDTH, &places);
        let all: Vec<_> = drawn.figures.iter().map(|figure| figure.bounds).collect();
        for (index, &one) in all.iter().enumerate() {
            assert!(all[..index].iter().all(|&other| !overlap(one, other)), "{targets:?}");
        }
        for arrow in route::arrows(&drawn) {
            for (nth, pair) in arrow.points.windows(2).enumerate() {
                let stretch =
                    crate::geometry::union(rect(pair[0].0, pair[0].1, 0, 0), rect(pair[1].0, pair[1].1, 0, 0));
                let is_crossed = |(index, &it): (usize, &Rect)| overlap(stretch, it) && (index, nth) != (arrow.from, 0);
                assert!(!all.iter().enumerate().any(is_crossed), "{targets:?}: {:?}", arrow.points);
            }
        }
    }
}

#[test]
fn the_users_text_stays_text() {
    let mut boxes = nodes(["\"><a>"], &[[0]]);
    boxes[1].title = "\"><b>".into();
    boxes[1].slots[0].content = Content::Text("<i>&".into());
    let markup = memory_picture(&boxes, &MemoryQuery::default()).markup;
    let document = roxmltree::Document::parse(&markup).unwrap();
    let texts: Vec<_> = document.descendants().filter(|it| it.is_text()).filter_map(|it| it.text()).collect();
    assert_eq!(texts, ["first", "\"><b>", "\"><a>", "<i>&"]);
}
