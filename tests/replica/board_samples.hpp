#pragma once

#include "tests/replica/samples.hpp"

// The campaign's messages, with no field at its default. Three files in version_1/ hold them, so a field
// added later stays at its default here.

namespace skerry::replica::sample {

inline world::Catalogue campaign_catalogue() {
    world::Catalogue with_shop = catalogue();
    with_shop.techniques.push_back(with_shop.techniques.front());
    with_shop.techniques.back().description = "A gust that goes all round.";
    with_shop.ground = world::Ground::coral;
    with_shop.weather = world::Weather::gale;
    with_shop.scenery = {{{12500, 3500}, {4000}, 1}};
    with_shop.buildings = {{"well", "Well", "", {500, 500}, {0}},
                           {"forge", "Forge", "Makes weapons.", {1500, 4500}, {1, 0}}};
    with_shop.purchases = {{"bucket", "Bucket", "Heals.", 0, 40},
                           {"pike",
                            "Pike",
                            "Reaches far.",
                            1,
                            120,
                            "Weapon",
                            {0},
                            2,
                            world::PlayerRules{.strike_damage = 17, .weapon_model = 1}}};
    return with_shop;
}

inline world::Board board() {
    const world::Score score{104, 12, 1, 3400, 2};
    return {.epoch = 3,
            .world_name = "Åsa's isle",
            .campaign = 1,
            .chapter = 2,
            .chapters = 4,
            .goal = "Beat the crab.",
            .prosperity = 7,
            .owned = {0},
            .proposal = world::Proposal{1, Seat{2}, {1200}, {Seat{2}}},
            .offers = {{"shoal", "Shoal"}, {"keep", "Keep", "It is dark.", "Crab", 4, 300, true, true}},
            .clock_waits = true,
            .leaves_at = Ticks{1150},
            .cleared = true,
            .twist = "The tide comes in.",
            .objective = "Hold the gate.",
            .hazard = "The tide",
            .next_offer = 1,
            .by_lot = true,
            .seats = {{.seat = Seat{0}},
                      {Seat{2}, score, 1, {1}, catalogue().player, {world::TechniqueId{1}}, 5'000'000'000}},
            .summary = world::Summary{3, "Shoal", {{"Åsa", score}, {"Ingrid"}}, true, true}};
}

inline world::Request request() {
    return {world::RequestKind::ping, 3, 1, {4100, 5200}};
}

} // namespace skerry::replica::sample
