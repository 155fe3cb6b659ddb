#include "server/enemy/motion/together.hpp"

// The plain form of the passes, a body at a time. The vector code in lanes/ gives the same result.

namespace skerry::enemy::motion {
namespace {

template <typename Visit>
void for_each_rank(const Job& job, Visit visit) {
    for (Rank rank = job.strip.begin; rank < job.strip.end; ++rank) {
        visit(rank);
    }
}

/// Visits, in order, every other body that blocks, of those near a body that began the tick at `from`.
template <typename Visit>
void for_each_other(const Job& job, Rank rank, Vec2 from, Visit visit) {
    const Ranks& ranks = job.ranks;
    const Grid& grid = job.tick.bodies.grid;
    for (std::size_t layer = 0; layer < ranks.largest_reach.size(); ++layer) {
        const Ranks::Window window = ranks.window(grid, layer, {from, from}, ranks.reach[rank],
                                                  job.tick.setting.rules.separation_radius);
        for (std::int32_t row = window.top; row < window.bottom; ++row) {
            const Ranks::Run run = ranks.run_in(grid, window, row);
            for (Rank other = run.begin; other < run.end; ++other) {
                if (other != rank && ranks.half_size[other] > 0) {
                    visit(other);
                }
            }
        }
    }
}

void size_up_plainly(Ranks& ranks, Strip& strip) {
    for (Rank rank = strip.begin; rank < strip.end; ++rank) {
        const Length move = longest_move({ranks.step_x[rank], ranks.step_y[rank]});
        const auto unsettled = static_cast<std::uint8_t>(ranks.unsettled[rank]);
        const Length reach = reach_of(ranks.half_size[rank], move, unsettled);
        ranks.reach[rank] = static_cast<std::int16_t>(reach);
        strip.largest_reach = std::max(strip.largest_reach, reach);
        if (move == 0 && unsettled == 0) {
            ranks.traits[rank] = 0;
        } else if (move > longest_ordinary_move) {
            ranks.traits[rank] &= trait::moves;
        }
    }
}

void propose_plainly(const Job& job) {
    Ranks& ranks = job.ranks;
    for_each_rank(job, [&](Rank rank) {
        ranks.moved_x[rank] = ranks.moved_y[rank] = 0;
        if ((ranks.traits[rank] & trait::moves) == 0) {
            return;
        }
        Vec2 push;
        job.hand.notes.clear();
        for_each_other(job, rank, job.tick.bodies.at[ranks.index[rank]], [&](Rank other) {
            push += job.tick.setting.separation.push(ranks.offset(other, rank));
            job.hand.notes.push_back(other);
        });
        propose_singly(job, rank, job.hand.notes, push);
        Bodies& bodies = job.tick.bodies;
        const Index i = ranks.index[rank];
        bodies.at[i] += ranks.moved(rank);
        if (!bodies.grid.lists(i, bodies.at[i], bodies.grid.layer_for(bodies.half_size[i]))) {
            ranks.strays[job.strip.begin + job.strip.strays++] = rank;
        }
    });
}

/// Two that overlapped already are at odds only if they have come no further apart.
bool at_odds(const Ranks& ranks, Rank a, Rank b) {
    const Vec2 before = ranks.offset(a, b);
    const Length after = larger_part(before + ranks.moved(b) - ranks.moved(a));
    return ranks.moved(b) != Vec2{} && after < ranks.half_size[a] + ranks.half_size[b] &&
           after <= larger_part(before);
}

void give_way_plainly(const Job& job) {
    const Ranks& ranks = job.ranks;
    for_each_rank(job, [&](Rank rank) {
        if (ranks.moved(rank) == Vec2{}) {
            return;
        }
        Rank winner = rank;
        for_each_other(job, rank, job.tick.bodies.at[ranks.index[rank]] - ranks.moved(rank), [&](Rank other) {
            winner = other < winner && at_odds(ranks, rank, other) ? other : winner;
        });
        if (winner != rank) {
            give_way_to(job, rank, winner);
        }
    });
}

} // namespace

void propose_singly(const Job& job, Rank rank, std::span<const Rank> others, Vec2 push) {
    Ranks& ranks = job.ranks;
    Bodies& bodies = job.tick.bodies;
    const Index i = ranks.index[rank];
    const Vec2 from = bodies.at[i];
    const Length reach = ranks.reach[rank];
    Neighbours& near = job.hand.near;
    near.clear();
    for (const Rank other : others) {
        const Vec2 offset = ranks.offset(rank, other);
        if (larger_part(offset) < reach + ranks.half_size[other] && other != rank) {
            near.add_enemy(from + offset, ranks.half_size[other], bodies.id[ranks.index[other]],
                           static_cast<std::uint8_t>(ranks.unsettled[other]));
        }
    }
    const Vec2 to = make_move(bodies, i, job.tick.intents[i], push, job.tick.setting, near);
    ranks.moved_x[rank] = static_cast<std::int16_t>(to.x - from.x);
    ranks.moved_y[rank] = static_cast<std::int16_t>(to.y - from.y);
}

void give_way_to(const Job& job, Rank rank, Rank winner) {
    Bodies& bodies = job.tick.bodies;
    const Index i = job.ranks.index[rank];
    const ActorId id = bodies.id[job.ranks.index[winner]];
    Outcome& outcome = bodies.outcome[i];
    bodies.at[i] += -outcome.moved;
    outcome.moved = {};
    outcome.first_body = outcome.first_body != ActorId::none ? outcome.first_body : id;
    outcome.first_enemy = outcome.first_enemy != ActorId::none ? outcome.first_enemy : id;
    outcome.terrain = false;
}

Passes plain_passes() {
    return {"plain", size_up_plainly, propose_plainly, give_way_plainly};
}

} // namespace skerry::enemy::motion
