//! The charts put their data in the right place, whatever the data.

use std::collections::BTreeMap;

use bmn_draw::{AtlasRow, Distribution, Mark, Tail, atlas_svg};
use roxmltree::{Document, Node};

fn number(node: Node, attribute: &str) -> f64 {
    node.attribute(attribute).unwrap().parse().unwrap()
}

fn with_text<'a>(picture: &'a Document, text: &str) -> Node<'a, 'a> {
    let found = picture.descendants().find(|node| node.is_element() && node.text() == Some(text));
    found.unwrap_or_else(|| panic!("no {text:?} in the picture"))
}

#[test]
fn the_curve_and_a_mark_meet_the_axis_labels() {
    // A tenth of the games reach 100 tricks, and a hundredth 200, as the fit also says.
    let histogram = BTreeMap::from([(1, 90), (100, 9), (200, 1)]);
    let tail = Some(Tail { scale: 1.0, tail_tricks: 100.0 / 10f64.ln() });
    let marks = [Mark { tricks: 200, label: "<b>&".into() }];
    let svg = Distribution { title: "a < b", histogram: &histogram, tail, marks: &marks }
        .svg_among(0, 800);
    let picture = Document::parse(&svg).unwrap();

    let x = number(with_text(&picture, "200"), "x");
    let y = number(with_text(&picture, "−2").parent().unwrap(), "y") - 4.0;
    let dot = picture.descendants().find(|node| node.has_tag_name("circle")).unwrap();
    assert_eq!((number(dot, "cx"), number(dot, "cy")), (x, y));
    assert!(svg.contains(&format!(" {x} {y}\" fill=\"none\"")), "the curve ends elsewhere");
    with_text(&picture, "<b>& · 200");
    with_text(&picture, "100 games");
}

#[test]
fn degenerate_data_still_gives_a_picture() {
    let histograms =
        [vec![], vec![(0, 0)], vec![(1, 1)], vec![(1, u64::MAX), (u64::MAX, u64::MAX)]];
    for histogram in histograms.map(BTreeMap::from_iter) {
        for tail_tricks in [0.0, 1e-9, 28.0, f64::NAN, f64::INFINITY] {
            let tail = Some(Tail { scale: 1.0, tail_tricks });
            let marks = [Mark { tricks: 1164, label: String::new() }];
            let svg = Distribution { title: "", histogram: &histogram, tail, marks: &marks }
                .svg_among(0, 800);
            Document::parse(&svg).unwrap();
            assert!(!svg.contains("NaN") && !svg.contains("inf"), "{histogram:?} {tail_tricks}");
        }
    }
}

#[test]
fn a_long_histogram_gives_a_small_file() {
    let histogram = (1..200_000).map(|tricks| (tricks, 1)).collect();
    let svg =
        Distribution { title: "", histogram: &histogram, tail: None, marks: &[] }.svg_among(0, 800);
    assert!(svg.len() < 100_000, "{} bytes", svg.len());
}

#[test]
fn the_atlas_shades_decks_by_their_share_of_endless_deals() {
    let row = |deck: &str, cycles, endless, deals| AtlasRow {
        deck: deck.parse().unwrap(),
        cycles,
        endless,
        deals,
    };
    let svg = atlas_svg(&[
        row("4,2,0,0,0", 1, 1, 15),
        row("6,2,0,0,0", 0, 0, 28),
        row("14,2,2,2,0", 2, 16, 3_488_400),
        row("5,5,0,0,0", 1, 1, 252),
    ]);
    let picture = Document::parse(&svg).unwrap();
    assert!(svg.contains("in 2 of 3 decks, and reach 3 cycles"));
    let shade = |title| with_text(&picture, title).parent().unwrap().attribute("fill");
    let swatch = |meaning| with_text(&picture, meaning).prev_sibling().unwrap().attribute("fill");
    assert_eq!(shade("4,2,0,0,0: 1 endless of 15 deals, 1 cycle"), swatch("more"));
    assert_eq!(
        shade("14,2,2,2,0: 16 endless of 3,488,400 deals, 2 cycles"),
        swatch("under 1 in 10,000")
    );
}
