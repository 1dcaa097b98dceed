// The first pass: makes each layout and each order that the job's deals use, once.

fn make_layout(index: u32) {
    var places: Bits;
    if job.source == EVERY {
        places = ranked_layout(plus(job.first_layout, index));
    } else {
        places = draw(index / job.width, index % job.width).places;
    }
    let half = job.size / 2u;
    layouts[index] = reverseBits(vec2(places.x, shift_down(places, half).x)) >> vec2(32u - half);
}

fn make_order(index: u32) {
    let per_grid = select(job.height, job.width, job.source == INDEPENDENT);
    let grid = (job.first_row + index) / per_grid;
    let row = (job.first_row + index) % per_grid;
    var values: Values;
    if job.source != EVERY {
        values = draw(grid, job.width + row).values;
    } else if grid == 0u {
        values = ranked_order(plus(job.first_order, index));
    } else {
        values = ranked_order(plus(Rank(), row));
    }
    var reversed = NO_STAKE;
    for (var court = 0u; court < job.courts; court++) {
        reversed = raised(reversed, value_at(values, court));
    }
    orders[index] = Order(reversed.values, values);
}

@compute @workgroup_size(LANES)
fn deal(@builtin(global_invocation_id) id: vec3<u32>) {
    if id.x < job.layouts {
        make_layout(id.x);
    }
    if id.x < job.orders {
        make_order(id.x);
    }
    // Without this pass the next would play an earlier job's deals, and its counts would still add up.
    if id.x + 1u == max(job.layouts, job.orders) {
        atomicStore(&report[TICKET], job.ticket);
    }
}
