#pragma once

#include "shared/replica/messages/messages.hpp"

// One of each message, with no field at its default. These are what the files in version_1/ hold: a field
// added later stays at its default here, since those bytes lack it.

namespace skerry::replica::sample {

inline world::Model model() {
    world::Model model{.id = "crab", .scale = {1250}, .clips = {{"wat", {20}}, {"atk", {24}}}};
    model.look = {{world::PartShape::polygon,
                   {100, -200},
                   {300, 250},
                   {{0, 0}, {500, 100}, {400, -300}},
                   45,
                   {10, 20, 30, 200},
                   false,
                   true,
                   world::PartMotion::swing,
                   {-700},
                   {1500},
                   {world::ClipId{1}},
                   {world::ClipId{0}}}};
    model.sounds[index_of(world::SoundCue::death)] = {
        world::Sound{world::Wave::saw, 300, 80, 420, {650}, {250}}};
    return model;
}

inline world::Shape arc() {
    return {world::ShapeKind::arc, {5000, 6000}, {12000}, 1400, 400, {9000}, 2500};
}

inline world::Catalogue catalogue() {
    world::Catalogue catalogue{
        .epoch = 3,
        .land_id = "reef",
        .land_name = "Récif",
        .difficulty = world::Difficulty::hard,
        .palette = {{1, 2, 3}, {4, 5, 6}, {7, 8, 9}, {10, 11, 12}},
        .map = world::TileMap(40, 30, world::Tile::floor),
        .home = {1500, 2500},
        .props = {{world::PropKind::box, {7500, 2500}, world::Band::deep, 1}, {.at = {9500, 2500}}},
        .rooms = {{{30, 20, 36, 26}, {{29, 22}, {29, 23}}}},
        .player = {120, 350, {6000}, 1700, {10000}, 15, {13}, {9000}, {11}, {5}, {26}, 1600, {50}, {300}},
        .departure_warning = {900},
        .models = {model(), {.id = "crate"}},
        .box_model = 1,
        .archetypes = {{"pebble", "Pebble", 1, 200},
                       {"crab", "Shore Crab", 0, 600, world::Tier::rare, world::Element::ice, true}},
        .techniques = {{"gust", "Gust", world::Element::light, {9, 8, 7, 6}, {75}, arc(), true}},
        .player_techniques = 1};
    catalogue.map.fill({0, 0, 3, 30}, world::Tile::home);
    catalogue.map.fill({10, 0, 11, 3}, world::Tile::wall);
    catalogue.map.set({12, 1}, world::Tile::water);
    catalogue.map.fill({29, 22, 30, 24}, world::Tile::open_gate);
    catalogue.status_tints[index_of(world::Status::slow)] = {40, 50, 60, 70};
    return catalogue;
}

inline State state() {
    return {.epoch = 3,
            .tick = {1000},
            .docking = {4, {120}, Ticks{18120}, 5'000'000'000, std::vector<Share>{{Seat{2}, 37}}},
            .players = {{Seat{2},
                         ActorId{7},
                         {{4100, 5200}, {300}, {400}, {5}, {20}, {9}},
                         {{600}, false},
                         world::Stance::dodging,
                         83,
                         {0b100},
                         world::Status::slow,
                         12,
                         true,
                         {4},
                         {1300},
                         {{{0}, {33}}}}},
            .enemies = {{33,
                         {640, 320, 40, 200},
                         {ActorId{9},
                          world::Archetype{1},
                          world::Phase::telegraph,
                          world::ClipId{1},
                          6,
                          128,
                          {0b11},
                          world::Status::freeze,
                          true}}},
            .telegraphs = {{5,
                            ActorId{9},
                            ActorId{7},
                            arc(),
                            {994},
                            {1010},
                            {1014},
                            false,
                            true,
                            true,
                            world::Element::ice}},
            .projectiles = {{4,
                             {8000, 7000},
                             {-300, 120},
                             900,
                             250,
                             true,
                             true,
                             world::Element::light,
                             world::TechniqueId{0}}},
            .drops = {{2, world::DropKind::health, {6500, 1500}, 25}},
            .prop_hits_left = {1, 3},
            .rooms = {RoomState::shut}};
}

inline world::Event event() {
    return {world::EventType::hit, ActorId{9}, ActorId{7},
            {4100, 5200},          17,         world::detail_of(world::Element::ice)};
}

inline Welcome welcome() {
    return {Seat{2}, true};
}

inline Roster roster() {
    return {{{Seat{0}, "Åsa", false}, {Seat{2}, "bot 2", true}}};
}

inline Chat chat() {
    return {Seat{0}, "Åsa", "left gate, <b>now</b> %s"};
}

inline Inspection inspection() {
    return {ActorId{9},
            {1000},
            world::Phase::loaf,
            20,
            40,
            ActorId{7},
            7200,
            {9000, 5000},
            14000,
            6000,
            {{"throw", {3000, 9000}, 1, {12}}},
            {{"back_off", true, true, "distance 7.2 is above max 4", "enemies/crab.json:12"}}};
}

constexpr std::uint16_t version_1_fields = 64;

inline Inputs inputs() {
    return {41,
            {{{995}, -127, 64, {30000}, true, true, true, true, world::TechniqueId{3}}, {.view_tick = {996}}},
            {},
            {},
            version_1_fields,
            false};
}

inline Say say() {
    return {"på väg"};
}

inline Inspect inspect() {
    return {ActorId{9}};
}

} // namespace skerry::replica::sample
