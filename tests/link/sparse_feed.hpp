#pragma once

#include "client/link/interpolator.hpp"
#include "tests/replica/samples.hpp"

#include <doctest/doctest.h>

namespace skerry::link::test {

/// Feeds an Interpolator with whichever enemies a test chooses to tell it of, on a map of 400 u by 300 u.
struct SparseFeed {
    static constexpr world::Archetype common{0};
    static constexpr world::Archetype fauna{1};
    static constexpr world::Archetype boss{2};
    static constexpr world::ClipId walk{0};
    static constexpr Ticks walk_length{12};
    /// The view trails the newest page by this many ticks, as it does on a good link.
    static constexpr double delay = 1.75;

    static std::shared_ptr<const world::Catalogue> make_catalogue() {
        world::Catalogue made = replica::sample::catalogue();
        made.map = world::TileMap(400, 300, world::Tile::floor);
        made.models[1].clips = {{"walk", walk_length}};
        made.archetypes.push_back({"king", "King", 1, 600, world::Tier::boss});
        return std::make_shared<const world::Catalogue>(std::move(made));
    }

    static replica::Enemy enemy(std::uint32_t slot, Vec2 at, world::Archetype archetype = common) {
        return {slot,
                replica::EnemyTransform::quantise(at, 0, {}),
                {.actor_id = ActorId{slot + 10}, .archetype = archetype}};
    }

    /// Gives the next tick's page, which lists only the player.
    replica::Page next_page() {
        now += one_tick;
        replica::Page page{.epoch = catalogue->epoch, .tick = now, .block_count = block_count};
        page.players = {0, UINT32_MAX, {{.actor_id = ActorId{1}, .motion = {.at = player}, .hp = 100}}};
        return page;
    }

    /// Sends the next tick, with the whole blocks that these enemies are in.
    void send_blocks(const std::vector<replica::Enemy>& enemies) {
        replica::Page page = next_page();
        for (const replica::Enemy& each : enemies) {
            if (page.blocks.empty() || !page.blocks.back().holds(each.slot)) {
                const std::uint32_t first = each.slot - each.slot % replica::slots_per_block;
                page.blocks.push_back({first, first + replica::slots_per_block - 1, {}});
            }
            page.blocks.back().items.push_back(each);
        }
        REQUIRE(interpolator.receive(std::move(page), Seat{0}));
    }

    /// Sends the next tick, with an update for each of these enemies.
    void send(const std::vector<replica::Enemy>& enemies,
              replica::UpdateKind kind = replica::UpdateKind::exact) {
        replica::Page page = next_page();
        for (const replica::Enemy& each : enemies) {
            page.updates.push_back({each, kind});
        }
        REQUIRE(interpolator.receive(std::move(page), Seat{0}));
    }

    /// Draws the four frames that follow the last tick sent, and calls `after_each`.
    template <typename Look>
    void draw_frames(const Look& after_each) {
        for (const double part : {0.0, 0.25, 0.5, 0.75}) {
            interpolator.draw(now.count - delay + part, view);
            after_each();
        }
    }

    std::shared_ptr<const world::Catalogue> catalogue = make_catalogue();
    Interpolator interpolator{catalogue};
    std::uint32_t block_count = 1;
    Vec2 player{200 * one_u, 150 * one_u};
    Ticks now{100};
    View view;
};

} // namespace skerry::link::test
