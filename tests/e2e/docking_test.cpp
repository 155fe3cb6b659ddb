#include "client/bot/play_stats.hpp"
#include "server/content/load.hpp"
#include "server/record/replicate.hpp"
#include "shared/brain/brain.hpp"
#include "shared/brain/task.hpp"

#include <doctest/doctest.h>

// Bots against the simulation itself, in virtual time. Each sees only a view of the replicated state.

namespace skerry::test {
namespace {

constexpr std::size_t party_size = 3;

struct Outcome {
    std::int64_t banked = 0;
    std::int64_t damage_taken = 0;
    std::int64_t downs = 0;
    int finished = 0; ///< Dockings that ended with everyone home and ready, and a haul banked.
    Ticks played;

    std::string text() const {
        return "finished " + std::to_string(finished) + ", banked " + std::to_string(banked) + ", damage " +
               std::to_string(damage_taken) + ", downs " + std::to_string(downs) + ", seconds " +
               std::to_string(played.count / one_second.count);
    }
};

void play_docking(const std::shared_ptr<const content::Content>& content, std::uint32_t seed,
                  brain::PlayStyle style, Outcome& outcome) {
    const sim::WorldPtr world = sim::make_world(content, {.seed = seed, .cycle = seed});
    const auto catalogue = std::make_shared<const world::Catalogue>(record::catalogue_of(*world));
    std::vector brains(party_size, brain::Brain(style));
    std::vector<bot::PlayStats> party_stats(party_size);
    sim::TickInput input;
    for (std::size_t seat = 0; seat < party_size; ++seat) {
        input.commands.emplace_back(sim::Join{static_cast<Seat>(seat)});
    }

    replica::State state;
    link::View view;
    while (true) {
        const std::span<const world::Event> events = sim::step(*world, std::exchange(input, {}));
        record::replicate(*world, state);
        if (state.epoch != catalogue->epoch) {
            break;
        }
        link::show(view, catalogue, state);
        view.events.assign(events.begin(), events.end());
        for (std::size_t seat = 0; seat < party_size; ++seat) {
            view.seat = static_cast<Seat>(seat);
            party_stats[seat].note(view);
            input.inputs.push_back({*view.seat, brains[seat].decide(view)});
            input.inputs.back().input.view_tick = view.whole_tick();
        }
    }

    outcome.banked += state.docking.bank;
    outcome.finished += state.docking.bank > 0 && state.tick < *view.docking.departs_at ? 1 : 0;
    outcome.played += state.tick;
    for (const bot::PlayStats& stats : party_stats) {
        outcome.damage_taken += stats.damage_taken;
        outcome.downs += stats.downs;
    }
}

TEST_CASE(
    "three bots finish a docking on normal and bank a haul, and bots that never dodge do clearly worse") {
    constexpr int seeds = 6;
    const auto content = content::load(content::read_data()).content;
    REQUIRE(content != nullptr);
    Outcome careful;
    Outcome reckless;
    for (std::uint32_t seed = 0; seed < seeds; ++seed) {
        play_docking(content, seed, brain::PlayStyle::careful, careful);
        play_docking(content, seed, brain::PlayStyle::reckless, reckless);
    }
    MESSAGE("careful: ", careful.text(), "; reckless: ", reckless.text());
    CHECK(careful.finished >= seeds - 1);
    CHECK(reckless.damage_taken > 3 * careful.damage_taken);
    CHECK(reckless.downs > careful.downs);
    CHECK(reckless.played > careful.played);
}

TEST_CASE("a bot leaves its harvesting to help a friend who is in a fight") {
    const sim::WorldPtr world = sim::make_world(content::load(content::read_data()).content, {});
    const auto catalogue = std::make_shared<const world::Catalogue>(record::catalogue_of(*world));
    replica::State state;
    const auto task_after = [&](const sim::Join& join) {
        sim::step(*world, {.commands = {join}});
        record::replicate(*world, state);
        link::View view;
        link::show(view, catalogue, state);
        view.seat = Seat{0};
        return brain::choose_task(view, *view.me(), {}).value().kind;
    };
    CHECK(task_after({Seat{0}}) == brain::TaskKind::strike);
    const Vec2 beside_a_guard = state.enemies.at(0).transform.position() + Vec2{0, one_u};
    CHECK(task_after({Seat{1}, beside_a_guard}) == brain::TaskKind::fight);
}

} // namespace
} // namespace skerry::test
