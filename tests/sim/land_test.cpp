#include "tests/sim/arena.hpp"

#include <doctest/doctest.h>

#include <set>
#include <tuple>

namespace skerry::test {
namespace {

using world::Band;
using world::DropKind;
using world::PropKind;

/// Home on the left, and two approaches of three bands with four posts each.
struct Isle : Arena {
    Isle() : Arena(60, 40) {
        lay(Tile::home, {0, 0, 5, 40});
        land().departs = true;
        land().props = {{PropKind::node, at(8, 2), Band::shore},
                        {PropKind::node, at(8, 6), Band::deep},
                        {PropKind::box, at(8, 10)}};
    }

    void add_posts() {
        for (int i = 0; i < 24; ++i) {
            const int band = i / 4 % 3;
            land().spawn_points.push_back({at(20 + 14 * band, (i < 12 ? 3 : 23) + 4 * (i % 4)),
                                           i < 12 ? "north" : "south", static_cast<Band>(band)});
        }
        enemy::defs::Enemy heavy = bystander();
        heavy.id = "heavy";
        land().guards = {{.members = {{define(bystander())}}},
                         {.members = {{define(heavy)}}, .bands = {Band::deep, Band::deep}, .most = 2}};
    }

    auto guards() {
        std::vector<std::tuple<std::string, Length, Length, int>> found;
        for (const sim::EnemyReport& each : seen().enemies) {
            found.emplace_back(each.definition->id, each.post.x, each.post.y, each.facing.turns);
        }
        return found;
    }

    void strike_for(Ticks time, Seat seat = first_seat) {
        for (Ticks gone; gone < time; gone += one_tick) {
            press(seat, {.view_tick = sim::no_lag, .strike = true});
            step();
        }
    }

    void press_ready(Seat seat) {
        press(seat, {.view_tick = sim::no_lag, .toggle_ready = true});
        step();
    }
};

/// A walled room from (20, 10) to (30, 20), with a gate in its west wall.
struct Keep : Isle {
    Keep() {
        lay(Tile::wall, {19, 9, 31, 21});
        lay(Tile::floor, {20, 10, 30, 20});
        lay(Tile::open_gate, {19, 14, 20, 16});
        land().rooms = {{"keep", {20, 10, 30, 20}, {{19, 14}, {19, 15}}, 1}};
        for (std::size_t tier = 0; tier < 3; ++tier) {
            enemy::defs::Enemy kind = watcher();
            kind.tier = static_cast<world::Tier>(tier);
            land().wave_pool[tier] = {define(kind)};
        }
    }

    void enter() {
        join(at(17, 15), false);
        walk_to(first_seat, at(22, 15));
        REQUIRE(until_event(EventType::room_shut));
    }

    void kill_all_in_the_open() {
        for (const sim::EnemyReport& each : seen().enemies) {
            command(sim::Damage{.enemy = each.phase == Phase::disguised ? ActorId::none : each.id,
                                .amount = 9999});
        }
        step();
    }
};

} // namespace

TEST_CASE("one seed and cycle always give the same guards, and another cycle or seed gives others") {
    const auto guards_of = [](std::uint64_t seed, std::uint32_t cycle, world::Difficulty difficulty = {}) {
        Isle isle;
        isle.add_posts();
        isle.setup = {seed, cycle, difficulty};
        return isle.guards();
    };
    CHECK(guards_of(7, 0) == guards_of(7, 0));
    CHECK(guards_of(7, 0) == guards_of(7, 0, world::Difficulty::hard));
    CHECK(guards_of(7, 0) != guards_of(7, 1));
    CHECK(guards_of(7, 0) != guards_of(8, 0));

    Isle played;
    played.add_posts();
    played.join(at(20, 3));
    played.strike_for(secs(2));
    played.command(sim::Depart{});
    played.step();
    CHECK(played.guards() == guards_of(7, 1));
}

TEST_CASE("guards on each approach follow the density of their band, within the bounds on who guards what") {
    std::array<std::set<int>, 3> counts_seen;
    for (std::uint64_t seed = 0; seed < 60; ++seed) {
        Isle isle;
        isle.add_posts();
        isle.setup.seed = seed;
        std::array<int, 6> counts{};
        int heavies = 0;
        for (const auto& [id, x, y, facing] : isle.guards()) {
            ++counts.at((x - 20000) / 14000 + (y > 20000 ? 3 : 0));
            heavies += id == "heavy" ? 1 : 0;
            CHECK((id != "heavy" || x == 48000));
        }
        CHECK(heavies <= 2);
        for (std::size_t i = 0; i < counts.size(); ++i) {
            counts_seen[i % 3].insert(counts[i]);
        }
    }
    CHECK(counts_seen == std::array<std::set<int>, 3>{{{0, 1}, {1, 2}, {2, 3}}});
}

TEST_CASE_FIXTURE(Isle, "a group is one guard, spawned apart about its leader") {
    land().spawn_points = {{at(30, 20), "only", Band::mid}};
    land().guards = {{.leader = define(bystander()), .members = {{define(watcher()), {3, 3}}}}};
    REQUIRE(seen().enemies.size() == 4);
    CHECK(enemy(0).at == at(30, 20));
    for (std::uint32_t i = 1; i < 4; ++i) {
        CHECK(enemy(i).leader == enemy(0).id);
        CHECK(length(enemy(i).at - enemy(0).at) == 1200);
    }
}

TEST_CASE_FIXTURE(Isle, "nothing respawns within a docking") {
    add_posts();
    const std::size_t before = seen().enemies.size();
    hit(0, 100);
    run(secs(590));
    CHECK(seen().enemies.size() == before - 1);
}

TEST_CASE_FIXTURE(Isle, "a deep node is richer than a shore one, and a haul is banked by carrying it home") {
    join(at(7, 2));
    join(at(7, 6));
    strike_for(secs(2));
    strike_for(secs(2), second_seat);
    CHECK(player(first_seat).haul == 2);
    CHECK(player(second_seat).haul == 10);
    CHECK(count(EventType::harvested) == 2);
    CHECK(replicated().prop_hits_left == std::vector<std::uint8_t>{0, 0, 1});
    walk_to(second_seat, at(3, 6));
    REQUIRE(until_event(EventType::banked));
    CHECK(seen().bank == 10);
    CHECK(player(second_seat).haul == 0);
}

TEST_CASE_FIXTURE(Isle, "a hit does not stop a harvest swing") {
    enemy::defs::Attack shove = attack_of_kind(AttackKind::arc);
    shove.knockdown = secs(2);
    content.tuning.docking.node_hits = 1;
    place(fighter_with(shove), at(7, 3.5));
    join(at(7, 2), false);
    REQUIRE(until_phase(0, Phase::telegraph));
    run(secs(0.35));
    strike_for(one_tick);
    REQUIRE(until_event(EventType::hit));
    CHECK(player().haul == 0);
    CHECK(until_event(EventType::harvested, secs(0.3)));
    CHECK(player().stance == world::Stance::knocked_down);
}

TEST_CASE_FIXTURE(Isle, "a strike that could hit both an enemy and a node hits the enemy") {
    place(watcher(), at(9.3, 2));
    join(at(7, 2));
    strike_for(secs(2));
    CHECK(enemy().hp == 40);
    CHECK(replicated().prop_hits_left[0] == 3);
}

TEST_CASE_FIXTURE(Isle, "boxes and the dead drop by their tables, and pick-up range ignores body sizes") {
    land().box_drops = {{DropKind::haul, {}, {4, 4}}, {DropKind::haul, {0}, {100, 100}}};
    enemy::defs::Enemy giant = watcher();
    giant.half_size = 3000;
    giant.drops = {{DropKind::haul, {}, {7, 7}}, {DropKind::health, {}, {20, 20}}};
    place(giant, at(30, 20));
    join(at(6, 10));
    strike_for(one_tick);
    hit(0, 100);
    REQUIRE(replicated().drops.size() == 3);
    for (const replica::Drop& drop : {replicated().drops[0], replicated().drops[1]}) {
        walk_to(first_seat, drop.at);
        REQUIRE(until_event(EventType::picked_up));
        CHECK(Range<Length>{1030, 1200}.holds(length(player().at - drop.at)));
    }
    CHECK(player().haul == 11);
    walk_to(first_seat, replicated().drops.at(0).at);
    run(secs(1));
    CHECK(replicated().drops.at(0).kind == DropKind::health);
}

TEST_CASE_FIXTURE(Isle, "fauna leaves no carcass") {
    enemy::defs::Enemy hare = bystander();
    hare.fauna = true;
    place(hare, at(30, 20));
    hit(0, 100);
    step();
    CHECK(seen().enemies.empty());
    CHECK(replicated().drops.empty());
}

TEST_CASE_FIXTURE(
    Isle,
    "the land departs after 10 minutes with a warning, and whoever is on it is put home without their haul") {
    content.lands.push_back(land());
    content.lands[1].id = "second";
    content.lands[1].home.y += 3000;
    join(at(7, 2));
    join(at(7, 6));
    strike_for(secs(2));
    strike_for(secs(2), second_seat);
    walk_to(second_seat, at(3, 6));
    REQUIRE(until_event(EventType::departing, secs(600)));
    CHECK(now() == secs(540));
    const Vec2 waited_at = player(second_seat).at;
    REQUIRE(until_event(EventType::docked, secs(60)));
    CHECK(seen().land->id == "second");
    CHECK(seen().epoch == 2);
    CHECK(player(first_seat).at == seen().land->home);
    CHECK(player(first_seat).haul == 0);
    CHECK(player(second_seat).at == waited_at + at(0, 3));
    CHECK(replicated().docking.last_shares == std::vector<replica::Share>{{second_seat, 10}});
    CHECK(replicated().prop_hits_left == std::vector<std::uint8_t>{3, 3, 1});
    CHECK(seen().bank == 10);
}

TEST_CASE_FIXTURE(Isle, "the land departs sooner when all who are connected are home and ready") {
    join(at(2, 2));
    join(at(7, 20));
    const Seat away = join(at(30, 20));
    press_ready(first_seat);
    press_ready(second_seat);
    CHECK_FALSE(player(second_seat).ready);
    command(sim::Leave{away, true});
    walk_to(second_seat, at(2, 20));
    run(secs(2));
    CHECK(seen().cycle == 0);
    press_ready(second_seat);
    run(content.campaign.clock.countdown);
    CHECK(seen().cycle == 1);
    command(sim::Join{away});
    step();
    CHECK(player(away).at.x < 5000);
}

TEST_CASE_FIXTURE(Isle, "a world that starts with a node harvested has it gone, and its guards whole") {
    add_posts();
    setup.harvested = {at(8, 6)};
    CHECK(replicated().prop_hits_left == std::vector<std::uint8_t>{3, 0, 1});
    CHECK(seen().enemies.size() >= 6);
}

TEST_CASE_FIXTURE(Isle, "a reload derives the enemies afresh, and a changed map waits for the next docking") {
    add_posts();
    const auto before = guards();
    hit(0, 100);
    std::swap(content.enemies[0], content.enemies[1]);
    std::swap(land().guards[0].members, land().guards[1].members);
    content.enemies[0].hp = content.enemies[1].hp = 55;
    SUBCASE("same map") {}
    SUBCASE("another map") {
        lay(Tile::water, {58, 0, 60, 40});
    }
    command(sim::Reload{std::make_shared<content::Content>(content)});
    step();
    CHECK(guards() == before);
    CHECK(enemy().hp == 55);
    CHECK(seen().epoch == 2);
    CHECK(seen().land->map.at({59, 0}) == Tile::floor);
    command(sim::Depart{});
    step();
    CHECK(seen().land->map == land().map);
}

TEST_CASE_FIXTURE(
    Keep,
    "a room shuts when entered, sends its waves one after another, and opens for good when they are dead") {
    land().rooms[0].waves = 2;
    enter();
    CHECK(player().at.x >= 20400);
    walk_to(first_seat, at(10, 15));
    run(secs(3));
    CHECK(player().at.x == 20400);
    CHECK(enemy().target == player().id);
    kill_all_in_the_open();
    REQUIRE(until_event(EventType::wave));
    CHECK(seen().rooms_shut[0]);
    kill_all_in_the_open();
    CHECK(replicated().rooms[0] == replica::RoomState::cleared);
    run(secs(1));
    CHECK(player().at.x < 19000);
    walk_to(first_seat, at(25, 15));
    run(secs(4));
    CHECK(count(EventType::wave) == 2);
    CHECK(count(EventType::room_shut) == 1);
}

TEST_CASE_FIXTURE(Keep, "a disguised mimic keeps its room shut") {
    enemy::defs::Enemy mimic = chaser();
    mimic.idle = Phase::disguised;
    place(mimic, at(29, 11));
    enter();
    kill_all_in_the_open();
    run(secs(10));
    CHECK(enemy(0).phase == Phase::disguised);
    CHECK(seen().rooms_shut[0]);
    hit(0, 100);
    CHECK_FALSE(seen().rooms_shut[0]);
}

TEST_CASE_FIXTURE(Keep, "a room opens when no player in it is standing, and sends no wave twice") {
    enemy::defs::Enemy killer = brawler();
    killer.attack = 500;
    killer.detection_range = 4000;
    place(killer, at(25.5, 15));
    enter();
    REQUIRE(until_event(EventType::downed));
    CHECK_FALSE(seen().rooms_shut[0]);
    join(at(21, 11));
    step();
    CHECK(seen().rooms_shut[0]);
    CHECK(count(EventType::wave) == 1);
}

TEST_CASE_FIXTURE(Keep, "a gate waits for a friend who is in it") {
    join(at(22, 15));
    join(at(19.5, 15));
    run(secs(1));
    CHECK_FALSE(seen().rooms_shut[0]);
    walk_to(second_seat, at(22, 15));
    CHECK(until_event(EventType::room_shut, secs(0.5)));
}

TEST_CASE_FIXTURE(Keep, "a friend who stands at a shut gate is drawn in, and cannot get out that way") {
    enter();
    join(at(15, 15));
    run(secs(2));
    CHECK(player(second_seat).at.x < 19000);
    walk_to(second_seat, at(18.4, 15));
    REQUIRE(until([&] { return player(second_seat).at.x > 20000; }));
    walk_to(second_seat, at(10, 15));
    run(secs(3));
    CHECK(player(second_seat).at.x == 20400);
    CHECK(seen().rooms_shut[0]);
}

TEST_CASE_FIXTURE(Keep, "a shut gate does not take one who runs past it, or who is shut in another room") {
    SUBCASE("running past") {
        content.tuning.docking.gate_wait = secs(1.5);
        enter();
        join(at(18.5, 10));
        walk_to(second_seat, at(18.5, 20));
    }
    SUBCASE("in another room") {
        land().rooms.push_back({"porch", {10, 16, 19, 20}, {}, 1});
        enter();
        join(at(18.5, 16.5));
    }
    run(secs(4));
    CHECK(player(second_seat).at.x < 19000);
}

TEST_CASE("waves follow the difficulty in size, tiers and stats, and a rare roll is an elite") {
    struct Expected {
        world::Difficulty difficulty;
        Range<std::size_t> size;
        double rare_share;
        std::int32_t hp;
    };
    for (const Expected& expected : {Expected{world::Difficulty::normal, {3, 6}, 0.05, 100},
                                     Expected{world::Difficulty::hard, {5, 8}, 0.1, 150},
                                     Expected{world::Difficulty::super_hard, {7, 12}, 0.2, 200}}) {
        std::set<std::size_t> sizes;
        double all = 0;
        double elites = 0;
        for (std::uint64_t seed = 0; seed < 150; ++seed) {
            Keep keep;
            keep.setup = {.seed = seed, .difficulty = expected.difficulty};
            keep.join(at(22, 15));
            keep.step();
            sizes.insert(keep.seen().enemies.size());
            for (const sim::EnemyReport& each : keep.seen().enemies) {
                REQUIRE(each.elite == (each.definition->tier == world::Tier::rare));
                REQUIRE(each.max_hp == expected.hp * (each.elite ? 2 : 1));
                REQUIRE(keep.land().rooms[0].area.holds(world::tile_of(each.at)));
                all += 1;
                elites += each.elite ? 1 : 0;
            }
        }
        CHECK(Range<std::size_t>{*sizes.begin(), *sizes.rbegin()} == expected.size);
        CHECK(std::abs(elites / all - expected.rare_share) < 0.025);
    }
}

TEST_CASE_FIXTURE(Arena, "difficulty raises attack, and never defence") {
    setup.difficulty = world::Difficulty::super_hard;
    enemy::defs::Enemy kind = brawler();
    kind.defence = 40;
    place(kind, at(20, 15));
    join(at(18.5, 15), false);
    REQUIRE(until_event(EventType::hit));
    hit(0, 60);
    CHECK(player().hp == 80);
    CHECK(enemy().hp == 200 - 46);
}

} // namespace skerry::test
