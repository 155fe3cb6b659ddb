#include "server/content/load.hpp"
#include "server/sim/world.hpp"
#include "tests/roster/siege.hpp"

#include <doctest/doctest.h>

#include <algorithm>

// No free kills and no free heals, searched for over every bundled land. The two verdicts share nothing with
// the rules that they judge. Whether an enemy had a chance is found by experiment: the fight is played again
// with an enemy that survives, to see whether it lands a hit. Whether a fight is fair is read off the map's
// tiles.

namespace skerry::test {
namespace {

using world::EventType;

/// Enough to shake off a charm, and then walk across a whole leash.
constexpr Ticks time_to_answer = Ticks::from_seconds(25);
constexpr auto empty_seat = static_cast<Seat>(core::max_seats - 1);

struct Findings {
    std::vector<std::string> free_kills;
    std::vector<std::string> free_heals;
    std::array<int, count_of<Tactic>> sieges{};
    int kills = 0;
    int heals = 0;
};

/// A siege in progress.
struct Run {
    explicit Run(const Siege& plan)
        : siege(plan), world(sim::make_world(plan.content, plan.setup)), seen(sim::report(*world)),
          quarry_index(static_cast<std::uint32_t>(seen.enemies.size())) {}

    const Siege& siege;
    sim::WorldPtr world;
    sim::Report seen;
    std::uint32_t quarry_index;

    ActorId quarry() const { return sim::enemy_with_index(*world, quarry_index); }

    std::span<const world::Event> step() {
        const auto found = std::ranges::find(seen.enemies, quarry_index, &sim::EnemyReport::index);
        const auto events =
            sim::step(*world, next_move(siege, seen, found == seen.enemies.end() ? nullptr : &*found));
        seen = sim::report(*world);
        return events;
    }
};

bool is_hit_by(const world::Event& event, ActorId enemy) {
    return event.type == EventType::hit && event.source == enemy;
}

enemy::combat::Vitals& vitals_of(const Run& run) {
    const enemy::Index quarry = run.world->table.find(run.quarry());
    REQUIRE(quarry != enemy::no_index);
    return run.world->enemies.fighters[quarry].vitals;
}

/// These two take a share of full health, and so would fell an enemy of any size, or an invulnerable player.
void cure(enemy::combat::Vitals& vitals) {
    vitals.statuses.remove(world::Status::burn);
    vitals.statuses.remove(world::Status::poison);
}

/// A horde would mob a party that stands still, and keep the quarry from it. Waiting behind its own side is
/// no want of a chance, so the experiment goes on without the horde.
sim::TickInput death_to_hordes(const sim::World& world) {
    sim::TickInput tick;
    for (std::size_t event = 0; event < world.docking.twists.size(); ++event) {
        if (world.docking.land->events[event].is_horde()) {
            for (const ActorId id : world.docking.twists[event].living) {
                tick.commands.emplace_back(sim::Damage{.enemy = id, .by = empty_seat, .amount = INT16_MAX});
            }
        }
    }
    return tick;
}

/// Plays the siege again, with a quarry that outlives the fatal tick and a party that then stands still.
bool would_have_hit_back(const Siege& siege, Ticks fatal) {
    Run run(siege);
    while (run.seen.tick + one_tick < fatal) {
        run.step();
    }
    // Its share of health stays the same, because behaviors depend on that.
    vitals_of(run).hp *= 1000;
    vitals_of(run).max_hp *= 1000;
    cure(vitals_of(run));
    for (sim::Player& player : run.world->players) {
        player.invulnerable = true;
        cure(player.vitals);
    }
    run.step();
    for (Ticks gone; gone < time_to_answer; gone += one_tick) {
        cure(vitals_of(run));
        for (const world::Event& event : sim::step(*run.world, death_to_hordes(*run.world))) {
            if (is_hit_by(event, run.quarry())) {
                return true;
            }
            if (event.type == EventType::leash_reset && event.target == run.quarry()) {
                return false;
            }
        }
    }
    return false;
}

/// Whether there is only floor in the rectangle round the two, with room for the enemy's body.
bool only_floor_between(const world::TileMap& map, const sim::EnemyReport& enemy, Vec2 player) {
    const Length room = enemy.definition->half_size;
    const auto [left, right] = std::minmax(enemy.at.x, player.x);
    const auto [top, bottom] = std::minmax(enemy.at.y, player.y);
    for (std::int32_t y = world::tile_of(top - room); y <= world::tile_of(bottom + room); ++y) {
        for (std::int32_t x = world::tile_of(left - room); x <= world::tile_of(right + room); ++x) {
            if (map.at({x, y}) != world::Tile::floor) {
                return false;
            }
        }
    }
    return true;
}

bool is_fought_fairly(const Run& run, const sim::Report& before, ActorId id) {
    const auto enemy = std::ranges::find(before.enemies, id, &sim::EnemyReport::id);
    return enemy != before.enemies.end() &&
           std::ranges::any_of(run.seen.players, [&](const sim::PlayerReport& player) {
               const auto was = std::ranges::find(before.players, player.id, &sim::PlayerReport::id);
               return was != before.players.end() && was->hp > 0 && player.hp > 0 &&
                      within(enemy->post, player.at, enemy->definition->leash_radius) &&
                      only_floor_between(run.world->map, *enemy, player.at);
           });
}

std::string whereabouts(const sim::Report& seen, const world::Event& death) {
    const auto place = [](Vec2 at) {
        return " (" + std::to_string(at.x) + ", " + std::to_string(at.y) + ")";
    };
    std::string text = ", at" + place(death.at) + ", players at";
    for (const sim::PlayerReport& player : seen.players) {
        text += place(player.at) + (player.id == death.source ? " the killer" : "");
    }
    return text;
}

void play_siege(const Siege& siege, Ticks limit, Findings& findings) {
    bool hit_back = false;
    for (Run run(siege); run.seen.tick < limit;) {
        const sim::Report before = run.seen;
        const auto now = [&] { return siege.description + ", tick " + std::to_string(run.seen.tick.count); };
        for (const world::Event& event : run.step()) {
            hit_back = hit_back || is_hit_by(event, run.quarry());
            if (event.type == EventType::leash_reset && event.amount > 0) {
                ++findings.heals;
                hit_back = hit_back && event.target != run.quarry();
                if (is_fought_fairly(run, before, event.target)) {
                    findings.free_heals.push_back(now() + ", actor " +
                                                  std::to_string(index_of(event.target)));
                }
            } else if (event.type == EventType::died && event.target == run.quarry()) {
                ++findings.kills;
                if (!hit_back && !would_have_hit_back(siege, run.seen.tick)) {
                    findings.free_kills.push_back(now() + whereabouts(run.seen, event));
                }
                return;
            }
        }
    }
}

/// Every boss, whatever its file says, and whatever else its file protects.
std::vector<world::Archetype> quarries_in(const content::Content& content) {
    std::vector<world::Archetype> found;
    for (std::size_t i = 0; i < content.enemies.size(); ++i) {
        const enemy::defs::Enemy& enemy = content.enemies[i];
        if (enemy.tier == world::Tier::boss || enemy.unanswered_floor > Ratio{0}) {
            found.push_back(static_cast<world::Archetype>(i));
        }
    }
    return found;
}

/// One siege for each seed, land and tactic. The quarries take turns.
Findings search(const content::Content& content, const std::vector<world::Archetype>& quarries,
                std::uint64_t seeds, Ticks limit) {
    Findings findings;
    for (std::uint64_t seed = 0; seed < seeds; ++seed) {
        for (std::size_t land = 0; land < content.lands.size(); ++land) {
            for (std::size_t tactic = 0; tactic < count_of<Tactic>; ++tactic) {
                const world::Archetype quarry = quarries[(seed + land + tactic) % quarries.size()];
                if (const auto siege =
                        plan_siege(content, content.lands[land], quarry, static_cast<Tactic>(tactic), seed)) {
                    ++findings.sieges[tactic];
                    play_siege(*siege, limit, findings);
                }
            }
        }
    }
    return findings;
}

/// Bosses are given so little health that a siege of a few seconds can kill one.
content::Content bundled_content() {
    document::DataFiles files = content::read_data();
    for (auto& [name, text] : files.bytes) {
        if (name.starts_with("enemies/") && text.find(R"("tier": "boss")") != std::string::npos) {
            const std::size_t hp = text.find(R"("hp":)");
            text.replace(hp, text.find(',', hp) - hp, R"("hp": 800)");
        }
    }
    const std::shared_ptr<const content::Content> content = content::load(files).content;
    REQUIRE(content != nullptr);
    return *content;
}

void check_nothing_is_free(std::uint64_t seeds, Ticks limit) {
    const content::Content content = bundled_content();
    const std::vector<world::Archetype> quarries = quarries_in(content);
    REQUIRE(std::ranges::count(quarries, content.find_enemy("bulwark")) == 1);
    const Findings findings = search(content, quarries, seeds, limit);
    for (const std::string& kill : findings.free_kills) {
        FAIL_CHECK("a free kill: ", kill);
    }
    for (const std::string& heal : findings.free_heals) {
        FAIL_CHECK("a free heal: ", heal);
    }
    // A search that met no kill, no heal or no place for a tactic would have shown nothing.
    CHECK(std::ranges::min(findings.sieges) > 0);
    CHECK(findings.kills > 0);
    CHECK(findings.heals > 0);
    int sieges = 0;
    for (const int count : findings.sieges) {
        sieges += count;
    }
    MESSAGE(sieges, " sieges, ", findings.kills, " kills, ", findings.heals, " heals");
}

} // namespace

TEST_CASE(
    "no party kills a bulwark or a boss that had no chance, and nothing heals while it is fought fairly") {
    check_nothing_is_free(1, Ticks::from_seconds(10));
}

TEST_CASE("the search finds a free kill when an enemy has no floor") {
    content::Content content = bundled_content();
    const std::vector<world::Archetype> quarries = quarries_in(content);
    for (enemy::defs::Enemy& enemy : content.enemies) {
        enemy.unanswered_floor = Ratio{0};
    }
    Findings findings;
    for (std::uint64_t seed = 0; seed < 60 && findings.free_kills.empty(); ++seed) {
        const content::Land& land = content.lands[seed % content.lands.size()];
        const auto weakest =
            std::ranges::min(quarries, {}, [&](world::Archetype kind) { return content.enemy(kind).hp; });
        if (const auto siege = plan_siege(content, land, weakest, Tactic::across_water, seed)) {
            play_siege(*siege, Ticks::from_seconds(6), findings);
        }
    }
    CHECK_FALSE(findings.free_kills.empty());
}

// scripts/test-long runs this.
TEST_CASE("a long search finds no free kill and no free heal" * doctest::skip()) {
    check_nothing_is_free(300, Ticks::from_seconds(40));
}

} // namespace skerry::test
