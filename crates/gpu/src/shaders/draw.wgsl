// Random layouts and orders, word for word as the engine draws them from ChaCha8.

struct ChaCha {
    a: vec4<u32>,
    b: vec4<u32>,
    c: vec4<u32>,
    d: vec4<u32>,
}

fn rotated(words: vec4<u32>, count: u32) -> vec4<u32> {
    return (words << vec4(count)) | (words >> vec4(32u - count));
}

// A round on the columns, which then turns the rows so that the diagonals become columns, or back.
fn chacha_round(state: ChaCha, back: bool) -> ChaCha {
    var s = state;
    s.a += s.b;
    s.d = rotated(s.d ^ s.a, 16u);
    s.c += s.d;
    s.b = rotated(s.b ^ s.c, 12u);
    s.a += s.b;
    s.d = rotated(s.d ^ s.a, 8u);
    s.c += s.d;
    s.b = rotated(s.b ^ s.c, 7u);
    return ChaCha(s.a, select(s.b.yzwx, s.b.wxyz, back), s.c.zwxy, select(s.d.wxyz, s.d.yzwx, back));
}

// A block of the stream of a grid, which is counted from the piece's first.
fn chacha_block(grid: u32, block: u32) -> array<vec4<u32>, 4> {
    let low = piece.first_grid.x + grid;
    let start = ChaCha(
        vec4(0x61707865u, 0x3320646eu, 0x79622d32u, 0x6b206574u),
        vec4(piece.seed, 0u, 0u),
        vec4(0u),
        vec4(block, 0u, low, piece.first_grid.y + u32(low < grid)),
    );
    var s = start;
    for (var rounds = 0u; rounds < 8u; rounds += 2u) {
        s = chacha_round(chacha_round(s, false), true);
    }
    return array(s.a + start.a, s.b + start.b, s.c + start.c, s.d + start.d);
}

// The high word of `word * (last + 1)`.
fn up_to(last: u32, word: u32) -> u32 {
    return ((word >> 16u) * (last + 1u) + (((word & 0xffffu) * (last + 1u)) >> 16u)) >> 16u;
}

// A draw read both ways. Each caller uses one field, and the compiler drops the work of the other.
struct Drawn {
    places: Bits,
    values: Values,
}

fn with_word(drawn: Drawn, index: u32, word: u32) -> Drawn {
    let last = piece.size - piece.courts + index;
    let picked = bit(up_to(last, word));
    let places = drawn.places | select(picked, bit(last), any((drawn.places & picked) != Bits()));

    let counts = piece.court_counts;
    let sorted = u32(index >= counts.x) + u32(index >= counts.x + counts.y) + u32(index >= piece.courts - counts.w);
    let values = drawn.values | placed(sorted, index);
    let other = up_to(index, word);
    let change = sorted ^ value_at_shift(values, 2u * other);
    return Drawn(places, values ^ placed(change, index) ^ placed(change, other));
}

fn draw(grid: u32, number: u32) -> Drawn {
    let start = number * piece.courts;
    var drawn = Drawn();
    for (var block = start / 16u; block * 16u < start + piece.courts; block++) {
        var words = chacha_block(grid, block);
        for (var word = 0u; word < 16u; word++) {
            // Words before the start wrap round to a large index.
            let index = block * 16u + word - start;
            if index < piece.courts {
                drawn = with_word(drawn, index, words[word / 4u][word % 4u]);
            }
        }
    }
    return drawn;
}
