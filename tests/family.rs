//! `family`, as users run it.

use crate::common::{Scratch, bmn, json};

const COLLINS_2006: &str = "A-QK------Q----KA-----J---/-JAK----A--Q----J---QJ--K-";
const CASELLA: &str = "---K---Q-KQAJ-----AAJ--J--/----------Q----KQ-J-----KA";

#[test]
fn the_record_of_2006_has_a_longer_relative() {
    let family = json(&format!("family {COLLINS_2006}"));
    assert_eq!((&family["positions"], &family["balanced"]), (&50_960.into(), &1798.into()));
    assert_eq!(family["longest"]["tricks"], 1048);
    assert_eq!(family["deals"][0], family["longest"]["deal"]);
}

#[test]
fn an_endless_family_lists_its_fair_deals_and_no_longest() {
    let family = json(&format!("family {CASELLA}"));
    let deals = family["deals"].as_array().unwrap();
    assert!(deals.len() == 30 && deals.contains(&CASELLA.into()));
    assert!(family.get("longest").is_none());

    let scratch = Scratch::new();
    scratch.write("deals", bmn(&format!("family {CASELLA}")).prints("second player leads").stdout);
    assert_eq!(scratch.json("verify deals")["checked"], 30);
}

#[test]
fn a_family_past_the_cap_says_how_to_raise_it() {
    bmn(&format!("family {CASELLA} --max-positions 1e3"))
        .exits(1)
        .notes("more than 1000 positions")
        .notes("--max-positions");
}

#[test]
fn decks_too_large_for_the_kernels_have_families_too() {
    let deal = format!("{}/{}", "J--".repeat(50), "-J-".repeat(50));
    assert!(json(&format!("family {deal}"))["deals"].as_array().unwrap().contains(&deal.into()));
}
