#include "tests/capture/crowd.hpp"

#include "shared/core/random.hpp"
#include "tests/capture/capture_tools.hpp"
#include "tests/capture/sample.hpp"

namespace skerry::test {
namespace {

constexpr std::uint32_t last_crowd_slot = 262'143;
constexpr ActorId crowd_boss{7};

/// Gives what is in that slot at that time, if anything is.
std::optional<replica::Enemy> crowd_member(std::uint32_t slot, int time) {
    Random own{slot + 1};
    const int born = own.below(8) == 0 ? own.below(24) : 0;
    const int dies = own.below(8) == 0 ? own.below(24) : 99;
    const int changes = own.below(60);
    const int leaps = own.below(200);
    const int x = own.below(65536);
    const int y = own.below(65536);
    const int pace = own.between(-40, 40);
    const bool boss = slot == 0;
    if (!boss && slot != last_crowd_slot && (time < born || (time >= dies && time < dies + 3))) {
        return std::nullopt;
    }
    const bool changed = time >= changes;
    return replica::Enemy{
        .slot = slot,
        .transform = {static_cast<std::uint16_t>(x + pace * time / 3 + (time >= leaps ? 40'000 : 0)),
                      static_cast<std::uint16_t>(y + pace * time * time / 16),
                      static_cast<std::uint8_t>(slot % 9 == 0 ? time * (24 - time) : 0),
                      static_cast<std::uint8_t>(x + pace * time / 8)},
        .net = {.actor_id = boss ? crowd_boss : ActorId{10 + slot + (time >= dies ? 4'000'000'000U : 0U)},
                .archetype = static_cast<world::Archetype>(boss ? 1 : 0),
                .phase = changed ? world::Phase::hurt : world::Phase::run,
                .clip = static_cast<world::ClipId>(changed ? 1 : 0),
                .anim_frame =
                    static_cast<std::uint8_t>(changed ? std::min((time - changes) / 2, 3) : (x + time) % 5),
                .health = static_cast<std::uint8_t>(changed ? y : 255),
                .statuses = {static_cast<std::uint16_t>(changed ? 2 : 0)},
                .elite = slot % 7 == 0}};
}

void add_crowd_lists(replica::State& state, int time) {
    for (const int seat : {0, 63}) {
        state.players.push_back({.seat = static_cast<Seat>(seat),
                                 .actor_id = static_cast<ActorId>(1 + seat / 63),
                                 .motion = {.at = {1000 + 90 * time, 2000}},
                                 .hp = 400 - time / 4,
                                 .ready = time > 9});
    }
    for (int age = 5; age >= 0; --age) {
        const auto id = static_cast<std::uint32_t>(3 * (time - age + 5));
        const Ticks starts{100 + time - age};
        state.telegraphs.push_back(
            {.id = id,
             .attacker = ActorId{10 + id},
             .shape = {.origin = {500 * age, 700}, .reach = 900, .travel = 3000 - 400 * age},
             .starts = starts,
             .hits = starts + Ticks{2},
             .ends = starts + Ticks{6},
             .interruptible = id % 2 == 0});
        state.projectiles.push_back({.id = id, .at = {-200 * age, 50}, .velocity = {-200, 0}, .radius = 100});
    }
    if (time % 8 < 5) {
        state.drops = {{.id = 4'294'967'295, .at = {1, 2}, .amount = 2'000'000'000}};
    }
}

CrowdTick crowd_tick(int time) {
    CrowdTick made{{.epoch = 1,
                    .tick = {100 + time + (time < 16 ? 0 : 150)},
                    .docking = {.cycle = 3, .docked_at = {100}, .bank = (std::int64_t{1} << 40U) + time / 5},
                    .prop_hits_left = {static_cast<std::uint8_t>(5 - time / 6)},
                    .rooms = {static_cast<replica::RoomState>(time / 9)}}};
    if (time > 2) {
        made.state.docking.departs_at = Ticks{9000};
        made.state.docking.last_shares.emplace(time / 10, replica::Share{Seat{63}, 70});
    }
    for (std::uint32_t i = 0; i <= 720; ++i) {
        if (const auto enemy = crowd_member(i < 700 ? i : last_crowd_slot - 5000 * (720 - i), time)) {
            made.state.enemies.push_back(*enemy);
        }
    }
    add_crowd_lists(made.state, time);
    for (int i = 0; i < time % 3; ++i) {
        made.events.push_back({world::EventType::damaged, ActorId{1}, crowd_boss, {time, -i}, 30, 1});
    }
    if (time == 5 || time == 16) {
        made.events.push_back({time == 5 ? world::EventType::died : world::EventType::wipe, {}, crowd_boss});
    }
    return made;
}

} // namespace

world::Catalogue crowd_catalogue() {
    return {
        .epoch = 1,
        .land_id = "rock",
        .land_name = "The Rock",
        .map = world::TileMap(4, 4, world::Tile::floor),
        .props = {{}},
        .rooms = {{}},
        .models = {{.id = "crab", .clips = {{"run", {5}}, {"hurt", {4}}}}},
        .archetypes = {{.id = "crab", .name = "Crab", .half_size = 400},
                       {.id = "old_crab", .name = "Old Crab", .half_size = 400, .tier = world::Tier::boss}}};
}

std::vector<CrowdTick> crowd_ticks() {
    std::vector<CrowdTick> ticks(24);
    std::ranges::generate(ticks, [time = 0]() mutable { return crowd_tick(time++); });
    return ticks;
}

void write_crowd(const std::filesystem::path& file) {
    capture::Header header = sample_header();
    header.kind = capture::Kind::server;
    capture::Writer writer = must(capture::Writer::create(file, header));
    const world::Catalogue catalogue = crowd_catalogue();
    for (const Bytes& piece : replica::catalogue_messages(catalogue)) {
        writer.message({}, piece);
    }
    capture::TickEncoder encoder;
    for (const auto& [state, events] : crowd_ticks()) {
        writer.tick(capture::time_of(state.tick - state.docking.docked_at),
                    encoder.encode(state, state.docking, events, catalogue));
    }
    must(writer.finish());
}

} // namespace skerry::test
