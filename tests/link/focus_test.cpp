#include "client/bot/play_stats.hpp"
#include "shared/core/random.hpp"
#include "tests/link/sparse_feed.hpp"

#include <numeric>

namespace skerry::link::test {
namespace {

constexpr std::uint32_t horde_blocks = 48;
constexpr Focus ten_about{.reach = {10 * one_u, 10 * one_u}};

/// A horde that is scattered over the west of the map, in slots from `first_slot` on.
std::vector<replica::Enemy> scattered_horde(Random& random, std::uint32_t first_slot = 0) {
    std::vector<replica::Enemy> horde;
    for (std::uint32_t i = 0; i < horde_blocks * replica::slots_per_block; ++i) {
        const Length x = random.between(10 * one_u, 90 * one_u);
        horde.push_back(SparseFeed::enemy(first_slot + i, {x, random.between(10 * one_u, 90 * one_u)}));
    }
    return horde;
}

/// Moves, kills, replaces and leaves out some of a third of the blocks, and returns those blocks' enemies.
std::vector<replica::Enemy> stir(std::vector<replica::Enemy>& horde, Random& random, int turn) {
    std::vector<replica::Enemy> told;
    for (replica::Enemy& enemy : horde) {
        if ((enemy.slot / replica::slots_per_block + turn) % 3 != 0) {
            continue;
        }
        enemy.transform.x = static_cast<std::uint16_t>(enemy.transform.x + random.between(-24, 24));
        enemy.net.phase = random.below(20) == 0 ? world::Phase::dead : world::Phase::approach;
        if (random.below(50) == 0) {
            enemy.net.actor_id = static_cast<ActorId>(index_of(enemy.net.actor_id) + 100'000);
        }
        if (random.below(30) != 0) {
            told.push_back(enemy);
        }
    }
    return told;
}

bool is_shown_alike(const Enemy& a, const Enemy& b) {
    return a.net == b.net && a.at == b.at && a.facing == b.facing && a.velocity == b.velocity &&
           a.age == b.age;
}

/// Checks a focused view against the plain one, which lists every enemy.
void check_part(const View& part, const View& whole, Vec2 centre) {
    REQUIRE(part.enemy_count() == whole.enemies.size());
    REQUIRE(part.enemies.size() < whole.enemies.size() / 4);
    auto listed = part.enemies.begin();
    for (const Enemy& enemy : whole.enemies) {
        if (listed != part.enemies.end() && listed->slot == enemy.slot) {
            REQUIRE(is_shown_alike(*listed++, enemy));
        } else if (world::overlap(enemy.at, centre, 8 * one_u)) {
            FAIL("an enemy in the focus is not listed");
        }
    }
    REQUIRE(listed == part.enemies.end());
    const auto living = std::ranges::count_if(
        whole.enemies, [](const Enemy& each) { return each.net.phase != world::Phase::dead; });
    REQUIRE(std::accumulate(part.chart.counts.begin(), part.chart.counts.end(), std::ptrdiff_t{0}) == living);
}

TEST_CASE("a focus that moves through a changing horde shows its part exactly as the whole view does") {
    Random random{7};
    std::vector<replica::Enemy> horde = scattered_horde(random);
    SparseFeed focused;
    SparseFeed plain;
    focused.view.focus = ten_about;
    focused.view.focus->charted = true;
    for (int turn = 0; turn < 30; ++turn) {
        const std::vector<replica::Enemy> told = turn == 0 ? horde : stir(horde, random, turn);
        for (SparseFeed* feed : {&focused, &plain}) {
            feed->block_count = turn < 20 ? horde_blocks : horde_blocks - 5;
            feed->player = {20 * one_u + 700 * turn + (turn > 15 ? 30 * one_u : 0), 50 * one_u};
            std::vector<replica::Enemy> kept = told;
            std::erase_if(kept, [&](const auto& each) {
                return each.slot / replica::slots_per_block >= feed->block_count;
            });
            if (turn % 2 == 0) {
                feed->send_blocks(kept);
            } else {
                feed->send(kept, turn == 9 ? replica::UpdateKind::rough : replica::UpdateKind::exact);
            }
            feed->interpolator.draw(feed->now.count - 0.5, feed->view);
        }
        if (turn > 0) {
            check_part(focused.view, plain.view, focused.player);
        }
    }
}

/// The horde is in the very last slots, and the player is far to the east of it.
struct FarHorde : SparseFeed {
    FarHorde() {
        block_count = replica::max_blocks;
        view.focus = ten_about;
    }
    void show() {
        send(horde);
        interpolator.draw(now.count, view);
    }

    Random random{3};
    std::vector<replica::Enemy> horde =
        scattered_horde(random, replica::max_slots - std::size_t{horde_blocks} * replica::slots_per_block);
};

TEST_CASE_FIXTURE(FarHorde, "a boss and a followed enemy are listed wherever they are, and all are counted") {
    horde[5].net.archetype = boss;
    view.focus->followed[1] = horde.back().net.actor_id;
    view.focus->charted = true;
    show();
    REQUIRE(view.enemies.size() == 2);
    CHECK(view.enemies[0].net == horde[5].net);
    CHECK(view.enemies[1].slot == replica::max_slots - 1);
    CHECK(view.enemy_count() == horde.size());
    const Vec2 at = horde[9].transform.position();
    CHECK(view.chart.counts.at(at.y / view.chart.square * view.chart.columns + at.x / view.chart.square) > 0);

    bot::PlayStats stats;
    stats.note(view);
    show();
    stats.note(view);
    CHECK(stats.enemies_seen == std::ssize(horde));
}

TEST_CASE_FIXTURE(FarHorde,
                  "a focus with too few foes in it reaches out to the nearest, and draws in again") {
    view.focus->at_least = 10;
    for (std::size_t i = 0; i < 30; ++i) {
        horde[i] = enemy(horde[i].slot, player, fauna);
    }
    show();
    const auto nearest = std::ranges::max(std::span(horde).subspan(30), {}, [](const replica::Enemy& each) {
        return std::min(each.transform.position().x - 50 * one_u, each.transform.position().y);
    });
    CHECK(view.enemy(nearest.net.actor_id) != nullptr);
    CHECK(Range<std::size_t>{40, 60}.holds(view.enemies.size()));

    for (std::size_t i = 0; i < 30; ++i) {
        horde[i].net.archetype = common;
    }
    now += one_second;
    show();
    CHECK(view.enemies.size() == 30);
}

TEST_CASE_FIXTURE(FarHorde, "a fight of ordinary size is listed whole, whatever the focus") {
    horde.resize(most_without_focus);
    view.focus->charted = true;
    show();
    CHECK(view.enemies.size() == most_without_focus);
    CHECK(view.chart.counts.empty());
}

} // namespace
} // namespace skerry::link::test
