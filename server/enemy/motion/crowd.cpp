#include "server/enemy/motion/crowd.hpp"

#include "server/enemy/motion/together.hpp"

#include <algorithm>

namespace skerry::enemy::motion {
namespace {

constexpr Length climb_stride = 90;
/// A longer step leaves the body's neighbours behind at once, so separation does not turn it.
constexpr Length longest_steered_move = 20 * one_u;

/// To move together, every body has to be lined up, which does not pay unless many of them move.
constexpr Index fewest_together = 400;
constexpr Index most_bodies_for_each_mover = 16;
/// In turn, a heap would take quadratic time.
constexpr Index most_overlapped_in_turn = 48;
/// A smaller crowd is not worth waking the crew for.
constexpr Index fewest_for_crew = 2048;
constexpr Index census_run = 512;

struct Census {
    Index movers = 0;
    Index overlapped = 0;
};

void climb(Bodies& bodies, Index i, Length wanted, const world::TileMap& map) {
    Length& height = bodies.height[i];
    if (bodies.solidity[i] == Solidity::leaping) {
        height = wanted;
    } else if (wanted > 0 || map.fits(bodies.at[i], bodies.half_size[i], world::blocks_walker)) {
        height += std::clamp(wanted - height, -climb_stride, climb_stride);
        bodies.flying[i] = height > 0 && (wanted > 0 || bodies.flying[i] != 0) ? 1 : 0;
    }
}

/// Does all that concerns each body alone.
Census begin_moves(const Tick& tick, Index begin, Index end) {
    Bodies& bodies = tick.bodies;
    const std::span<const Intent> intents = tick.intents;
    const std::span heights(bodies.height);
    const std::span outcomes(bodies.outcome);
    const std::span levels(bodies.unsettled);
    Census census;
    for (Index i = begin; i < end; ++i) {
        const Intent& intent = intents[i];
        if (heights[i] != intent.height) {
            climb(bodies, i, intent.height, tick.setting.around.map);
        }
        outcomes[i] = {};
        outcomes[i].wanted = intent.step;
        census.movers += static_cast<Index>(means_to_move(intent, levels[i]));
        if (levels[i] == most_unsettled && bodies.blocks_enemies(i)) {
            ++census.overlapped;
        }
    }
    return census;
}

/// Moves one body among the others as they stand now.
void move_in_turn(const Tick& tick, Index i, Neighbours& near) {
    Bodies& bodies = tick.bodies;
    const Intent& intent = tick.intents[i];
    const Vec2 from = bodies.at[i];
    const Length reach = reach_of(bodies.half_size[i], longest_move(intent.step), bodies.unsettled[i]);
    const Length radius = reach <= longest_steered_move ? tick.setting.rules.separation_radius : 0;
    Vec2 push;
    const auto consider = [&](Index other) {
        const Vec2 offset = from - bodies.at[other];
        const Length distance = larger_part(offset);
        const Length touches_within = reach + bodies.half_size[other];
        if (distance >= std::max(radius, touches_within) || other == i || !bodies.blocks_enemies(other)) {
            return;
        }
        push += radius > 0 ? tick.setting.separation.push(offset) : Vec2{};
        if (distance < touches_within) {
            near.add_enemy(bodies, other);
        }
    };
    near.clear();
    if (bodies.solidity[i] != Solidity::leaping) {
        bodies.grid.cells_near(from, reach, [&](Grid::Cell cell) { cell.for_each(consider); }, radius);
    }
    bodies.place(i, make_move(bodies, i, intent, push, tick.setting, near));
}

/// Those that cannot be done within the strip are left on its list.
void relist_strays(const Job& job) {
    Bodies& bodies = job.tick.bodies;
    const std::span strays = std::span(job.ranks.strays).subspan(job.strip.begin, job.strip.strays);
    job.strip.strays = 0;
    for (const Rank rank : strays) {
        const Index i = job.ranks.index[rank];
        if (!bodies.grid.move_within(job.strip.rows, i, bodies.at[i])) {
            strays[job.strip.strays++] = rank;
        }
    }
}

void move_together(const Tick& tick, const Passes& passes, const core::Crew& crew, Ranks& ranks,
                   std::span<Hand> hands, Neighbours& near) {
    const auto share = [&](auto pass) {
        crew.share(ranks.strips.size(), [&](std::size_t part, std::size_t hand) {
            pass(Job{tick, ranks, ranks.strips[part], hands[hand]});
        });
    };
    for (Hand& hand : hands) {
        hand.noted = 0;
    }
    cut_strips(ranks, tick.bodies.grid);
    share([&](const Job& job) {
        line_up(job);
        passes.size_up(ranks, job.strip);
    });
    sum_up_strips(ranks, tick.bodies.grid);
    share(passes.propose);
    share([&](const Job& job) {
        passes.give_way(job);
        relist_strays(job);
    });

    Bodies& bodies = tick.bodies;
    for (Strip& strip : ranks.strips) {
        bodies.grid.close(strip.rows);
        for (const Rank rank : std::span(ranks.strays).subspan(strip.begin, strip.strays)) {
            const Index i = ranks.index[rank];
            bodies.grid.move(i, bodies.at[i], bodies.half_size[i]);
        }
    }
    for (const Strip& strip : ranks.strips) {
        for (const Index i : std::span(ranks.late).subspan(strip.begin, strip.late)) {
            move_in_turn(tick, i, near);
        }
    }
}

const std::vector<Passes>& all_passes() {
    static const std::vector<Passes> all = [] {
        std::vector<Passes> found = vector_passes();
        found.push_back(plain_passes());
        return found;
    }();
    return all;
}

} // namespace

std::span<const std::string_view> instruction_sets() {
    static const std::vector<std::string_view> names = [] {
        std::vector<std::string_view> found(all_passes().size());
        std::ranges::transform(all_passes(), found.begin(), &Passes::name);
        return found;
    }();
    return names;
}

struct Crowd::Storage {
    std::vector<Census> censuses;
    Neighbours near;
    Ranks ranks;
    std::vector<Hand> hands;

    void make_room_together(const Bodies& bodies, std::size_t hand_count) {
        ranks.make_room(bodies.id.capacity(), bodies.grid);
        hands.resize(std::max(hands.size(), hand_count));
        for (Hand& hand : hands) {
            hand.make_room(ranks.index.size());
        }
    }
};

Crowd::Crowd() : storage_(std::make_unique<Storage>()) {
    // Highway asks the processor what it has here, and not in a tick.
    SKERRY_ASSERT(!instruction_sets().empty());
}

Crowd::Crowd(const Crowd& other) : storage_(std::make_unique<Storage>()), chosen_(other.chosen_) {}

Crowd& Crowd::operator=(const Crowd& other) {
    if (this != &other) {
        chosen_ = other.chosen_;
    }
    return *this;
}

Crowd::~Crowd() = default;

bool Crowd::use(std::string_view instruction_set) {
    const std::span<const std::string_view> names = instruction_sets();
    const auto found = std::ranges::find(names, instruction_set);
    if (found != names.end()) {
        chosen_ = static_cast<std::size_t>(found - names.begin());
    }
    return found != names.end();
}

void Crowd::move(Bodies& bodies, std::span<const Intent> intents, const Surroundings& around,
                 const CrowdRules& rules, const core::Crew& crew) {
    SKERRY_ASSERT(intents.size() == bodies.size());
    Storage& storage = *storage_;
    const Tick tick{bodies, intents, {around, rules}};
    const core::Crew& at_work = bodies.size() >= fewest_for_crew ? crew : core::alone;
    bodies.grid.forget_marks();
    storage.near.make_room(bodies.size() + around.players.size());

    storage.censuses.resize((bodies.size() + census_run - 1) / census_run);
    at_work.share_runs(bodies.size(), census_run, [&](std::size_t begin, std::size_t end, std::size_t) {
        storage.censuses[begin / census_run] =
            begin_moves(tick, static_cast<Index>(begin), static_cast<Index>(end));
    });
    Census census;
    for (const Census& run : storage.censuses) {
        census = {census.movers + run.movers, census.overlapped + run.overlapped};
    }

    const bool heaped = census.overlapped > most_overlapped_in_turn;
    const bool large = bodies.size() >= fewest_together;
    if (heaped || large) {
        storage.make_room_together(bodies, at_work.hands());
    }
    if (census.movers == 0) {
        return;
    }
    if (heaped || (large && census.movers * most_bodies_for_each_mover >= bodies.size())) {
        storage.ranks.may_have_heaps = census.overlapped > 0;
        move_together(tick, all_passes()[chosen_], at_work, storage.ranks, storage.hands, storage.near);
        return;
    }
    for (Index i = 0; i < intents.size(); ++i) {
        if (means_to_move(intents[i], bodies.unsettled[i])) {
            move_in_turn(tick, i, storage.near);
        }
    }
}

} // namespace skerry::enemy::motion
