// The second pass of a sift or a tally: each workgroup plays its share of the deals, and a lane that
// finishes a game takes the next.

// Shorter games, nearly all of the 52-card deck's, are counted within the workgroup.
const NEAR_TRICKS = 256u;
const NEAR_CARDS = 1536u;

var<workgroup> dealt: atomic<u32>;
var<workgroup> near: array<atomic<u32>, NEAR_TRICKS + NEAR_CARDS>;

fn tally(tricks: u32, cards: u32) {
    if tricks < NEAR_TRICKS && cards < NEAR_CARDS {
        atomicAdd(&near[tricks], 1u);
        atomicAdd(&near[NEAR_TRICKS + cards], 1u);
    } else {
        atomicAdd(&report[piece.counts_start + BY_TRICKS + tricks], 1u);
        atomicAdd(&report[piece.counts_start + BY_CARDS + cards], 1u);
    }
}

// wgpu's own zeroing can fall to one lane, and would be paid for with no tally too.
fn clear_workgroup(lane: u32) {
    if lane == 0u {
        atomicStore(&dealt, 0u);
    }
    if TALLY {
        for (var bin = lane; bin < NEAR_TRICKS + NEAR_CARDS; bin += LANES) {
            atomicStore(&near[bin], 0u);
        }
    }
}

fn hand_in_tally(lane: u32) {
    for (var bin = lane; bin < NEAR_TRICKS + NEAR_CARDS; bin += LANES) {
        let games = atomicLoad(&near[bin]);
        if games != 0u {
            let histogram = select(BY_CARDS - NEAR_TRICKS, BY_TRICKS, bin < NEAR_TRICKS);
            atomicAdd(&report[piece.counts_start + histogram + bin], games);
        }
    }
}

@compute @workgroup_size(LANES)
fn play(@builtin(workgroup_id) group: vec3<u32>, @builtin(local_invocation_index) lane: u32) {
    piece = pieces[group.y];
    clear_workgroup(lane);
    workgroupBarrier();
    let start = group.x * piece.share;
    let end = min(start + piece.share, piece.count);
    var offset = start + lane;
    var counted = begun(dealt_game(min(offset, end - 1u), lane), lane);
    var played = 0u;
    var first_wins = 0u;
    while offset < end {
        // A refill holds up the whole wave, and a finished lane idles until the next one.
        counted = after_four(after_four(after_four(counted, lane), lane), lane);
        if counted.is_over || counted.tricks >= piece.bar_tricks {
            let ended = outcome(counted, lane);
            if ended.tricks >= piece.bar_tricks || (TALLY && ended.cards >= piece.bar_cards) {
                let entry = listed(1u);
                if entry != 0u {
                    atomicStore(&report[entry], piece.first_offset + offset);
                }
            } else if TALLY {
                tally(ended.tricks, ended.cards);
                first_wins += u32(ended.first_wins);
            }
            played++;
            offset = start + LANES + atomicAdd(&dealt, 1u);
            counted = begun(dealt_game(min(offset, end - 1u), lane), lane);
        }
    }
    atomicAdd(&report[piece.counts_start + PLAYED], played);
    if TALLY {
        atomicAdd(&report[piece.counts_start + FIRST_WINS], first_wins);
        workgroupBarrier();
        hand_in_tally(lane);
    }
}
