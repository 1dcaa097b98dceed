// The second pass of a hunt for forks: a walker in each lane. The engine's forks.rs explains it, and
// does exactly the same.

// A game that waits its turn, in two of a GPU's memory sectors. report.rs reads all but `young`.
struct Fork {
    // Each holds two runs of four links.
    front: vec4<u32>,
    back: vec4<u32>,
    // The payer with the pile, the card with the head start, the values, and the last cards.
    rest: vec4<u32>,
    // The cards that were tested in the last stint, in the last two, three and four.
    young: vec4<u32>,
}

// For each walker, the start of its game in hand, and then its stack.
@group(1) @binding(0) var<storage, read_write> stacks: array<Fork>;

// The lower of each card's two bits, which stands for the card in a set.
const CARDS = 0x55555555u;

fn pairs(low: vec4<i32>, high: vec4<i32>) -> vec4<u32> {
    return bitcast<vec4<u32>>(high * 0x10000 + low + 0x8000);
}

fn lows(words: vec4<u32>) -> vec4<i32> {
    return bitcast<vec4<i32>>(words & vec4(0xffffu)) - 0x8000;
}

fn highs(words: vec4<u32>) -> vec4<i32> {
    return bitcast<vec4<i32>>(words) >> vec4(16u);
}

fn saved(game: Game, young: vec4<u32>, lane: u32) -> Fork {
    var rest = pairs(vec4(game.payer, game.card, 0, i32(game.payer_last)), vec4(game.pile, 0, 0, i32(game.claimant_last)));
    rest.z = game.values;
    let front = pairs(four_links(0u, lane), four_links(4u, lane));
    return Fork(front, pairs(four_links(8u, lane), four_links(12u, lane)), rest, young);
}

fn restored(fork: Fork, lane: u32) -> Game {
    set_four_links(0u, lane, lows(fork.front));
    set_four_links(4u, lane, highs(fork.front));
    set_four_links(8u, lane, lows(fork.back));
    set_four_links(12u, lane, highs(fork.back));
    let low = lows(fork.rest);
    let high = highs(fork.rest);
    return Game(fork.rest.z, low.x, high.x, low.y, u32(low.w), u32(high.w), false, false);
}

fn hand_in(start: Fork, walker: u32) {
    let entry = listed(START_WORDS);
    if entry != 0u {
        atomicStore(&report[entry], piece.first_offset + walker);
        for (var word = 0u; word < 4u; word++) {
            atomicStore(&report[entry + 1u + word], start.front[word]);
            atomicStore(&report[entry + 5u + word], start.back[word]);
            atomicStore(&report[entry + 9u + word], start.rest[word]);
        }
    }
}

fn cards_with(value: u32, values: Values) -> u32 {
    let differences = values ^ (value * CARDS);
    return ~(differences | (differences >> 1u)) & (CARDS >> (32u - 2u * piece.courts));
}

fn lowest(cards: u32) -> u32 {
    return cards & (0u - cards);
}

const_assert STINT == 16u;

// A game, with what a stint has seen of it so far.
struct Stint {
    game: Game,
    tricks: u32,
    tested: u32,
    is_decided: bool,
}

fn stint_after_one(before: Stint, lane: u32) -> Stint {
    let is_test = before.game.payer >= COURT + PLAIN + i32(piece.swapped.x) * PLAIN;
    let tested = before.tested | (u32(is_test) << shift_of(before.game));
    let game = stepped(before.game, lane);
    return Stint(game, before.tricks + u32(game.was_paid), tested, before.is_decided);
}

fn stint_after_four(before: Stint, lane: u32) -> Stint {
    var stint = stint_after_one(stint_after_one(before, lane), lane);
    stint = stint_after_one(stint_after_one(stint, lane), lane);
    stint.is_decided |= is_decided(stint.game);
    return stint;
}

@compute @workgroup_size(LANES)
fn fork(@builtin(global_invocation_id) id: vec3<u32>, @builtin(local_invocation_index) lane: u32) {
    piece = pieces[id.y];
    let walker = id.x * WALK;
    if walker >= piece.count {
        return;
    }
    let games = min(WALK, piece.count - walker);
    let start = (piece.stacks_start + id.x) * (DEPTH + 1u);
    var played = 0u;
    var dealt = 0u;
    var depth = 0u;
    var is_new = true;
    var game: Game;
    var young: vec4<u32>;
    var tricks: u32;
    var lower: u32;
    var higher: u32;
    while played < games {
        if is_new {
            if depth == 0u {
                game = dealt_game(walker + dealt, lane);
                young = vec4(CARDS);
                tricks = 1u;
                dealt++;
                stacks[start] = saved(game, young, lane);
            } else {
                let top = stacks[start + depth];
                game = restored(top, lane);
                young = top.young;
                tricks = (top.rest.y >> 16u) + 1u;
                depth--;
                stacks[start] = top;
            }
            lower = cards_with(piece.swapped.x, game.values);
            higher = cards_with(piece.swapped.y, game.values);
        }
        var before = saved(game, young, lane);
        var stint = stint_after_four(stint_after_four(Stint(game, tricks, 0u, false), lane), lane);
        stint = stint_after_four(stint_after_four(stint, lane), lane);
        game = stint.game;
        tricks = select(stint.tricks, tricks + STINT, stint.is_decided);

        let age = ((AGES >> (2u * depth)) & 3u) + 1u;
        let old = (lower | higher) & ~select(select(young.x, young.y, age == 2u), select(young.z, young.w, age == 4u), age > 2u);
        let card = lowest(old & stint.tested);
        let partner = lowest(old & select(higher, lower, (card & lower) == 0u));
        if (card != 0u) & (partner != 0u) & (depth < DEPTH) & !stint.is_decided {
            before.rest.y += ((age + 1u) * piece.stint_tricks) << 16u;
            before.rest.z ^= (card | partner) * (piece.swapped.x ^ piece.swapped.y);
            before.young |= vec4(card);
            depth++;
            stacks[start + depth] = before;
        }
        young = vec4(0u, young.xyz) | vec4(stint.tested);

        let may_reach = tricks >= piece.bar_tricks;
        if may_reach {
            hand_in(stacks[start], walker);
        }
        is_new = may_reach | stint.is_decided;
        played += u32(is_new);
    }
    atomicAdd(&report[piece.counts_start + PLAYED], played);
}
