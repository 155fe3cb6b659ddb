#include "shared/brain/brain.hpp"

#include <doctest/doctest.h>

namespace skerry::brain {
namespace {

using world::RequestKind;

constexpr Vec2 at_home{2500, 10500};

/// A view that is filled in by hand: home on the left, open floor, a boss's archetype and a shop of four.
struct Scene {
    Scene() {
        world::Catalogue catalogue{.land_id = "here", .map = world::TileMap(60, 20, world::Tile::floor)};
        catalogue.map.fill(world::TileRect{0, 0, 5, 20}, world::Tile::home);
        catalogue.archetypes = {{.half_size = 1000, .tier = world::Tier::boss}, {.half_size = 400}};
        catalogue.purchases = {{.id = "pike", .cost = 80, .slot = "Weapon"},
                               {.id = "nets", .cost = 50},
                               {.id = "later", .cost = 10, .chapter = 1},
                               {.id = "harpoon", .cost = 20, .slot = "Weapon", .needs = {0}}};
        show(view, std::make_shared<const world::Catalogue>(catalogue),
             {.docking = {.departs_at = Ticks{18'000}}, .players = {{.motion = {.at = at_home}, .hp = 100}}});
        view.seat = Seat{0};
        view.board.seats = {{.spendable = 100}};
        view.board.offers = {{.land_id = "poor", .reward = 10}, {.land_id = "rich", .reward = 90}};
    }

    ShownPlayer& me() { return view.players.front(); }

    void add_enemy(std::uint16_t archetype, Vec2 at, world::Phase phase) {
        const ActorId id{static_cast<std::uint32_t>(10 + view.enemies.size())};
        view.enemies.push_back(
            {.net = {.actor_id = id, .archetype = world::Archetype{archetype}, .phase = phase}, .at = at});
    }

    /// What the brain asks for in ten seconds, during which nothing is granted.
    std::vector<world::Request> requests_of(Brain brain, RequestKind kind) {
        std::vector<world::Request> asked;
        for (int tick = 0; tick < 300; ++tick, view.tick += 1) {
            if (const std::optional<world::Request> request = brain.request(view);
                request && request->kind == kind) {
                asked.push_back(*request);
            }
        }
        return asked;
    }

    void play(Brain& brain, int ticks) {
        for (; ticks > 0; --ticks, view.tick += 1) {
            std::vector<world::Body> bodies;
            bodies.reserve(view.enemies.size());
            for (const ShownEnemy& enemy : view.enemies) {
                bodies.push_back({enemy.at, view.archetype(enemy).half_size, enemy.net.actor_id});
            }
            walk(me().motion, brain.decide(view), {}, view.catalogue->player, *view.map, bodies);
        }
    }

    TaskKind task() { return choose_task(view, me(), {}).value().kind; }

    WorldView view;
};

TEST_CASE("a guest never spends the bank, votes or objects") {
    for (const RequestKind kind : {RequestKind::propose, RequestKind::vote, RequestKind::object}) {
        CHECK(Scene().requests_of(Brain(), kind).empty());
    }
}

TEST_CASE("a guest agrees to a friend's proposal, and equips what is owned") {
    Scene scene;
    scene.view.board.owned = {0, 1};
    CHECK(scene.requests_of(Brain(), RequestKind::equip).at(0).index == 0);
    scene.view.board.proposal = {.purchase = 3, .by = Seat{1}};
    CHECK(scene.requests_of(Brain(), RequestKind::agree).at(0).index == 3);
}

TEST_CASE("a bot that decides proposes the cheapest thing on sale, and does not insist") {
    Scene scene;
    scene.view.board.offers.clear();
    std::vector<int> proposed;
    for (const world::Request& request :
         scene.requests_of(Brain(Skill{.decides = true}), RequestKind::propose)) {
        proposed.push_back(request.index);
    }
    CHECK(proposed == std::vector{1, 1, 0, 0});
    scene.view.board.seats.front().spendable = 49;
    CHECK(scene.requests_of(Brain(Skill{.decides = true}), RequestKind::propose).empty());
}

TEST_CASE("a bot that decides votes for the boss, unless the party is on that land and has not won") {
    Scene scene;
    const auto vote = [&] {
        return scene.requests_of(Brain(Skill{.decides = true}), RequestKind::vote).at(0).index;
    };
    CHECK(vote() == 1);
    scene.view.board.offers.push_back({.land_id = "lair", .advances = true});
    CHECK(vote() == 2);
    scene.view.board.offers.back().land_id = "here";
    CHECK(vote() == 1);
}

TEST_CASE("a guest lets people set out first on a new land, but does not wait for ever") {
    Scene scene;
    scene.view.players.push_back({{.seat = Seat{1}, .motion = {.at = at_home}, .hp = 100}});
    scene.add_enemy(1, {50'000, 10'500}, world::Phase::guard);
    scene.view.board.clock_waits = true;
    Brain guest;
    scene.play(guest, 1);
    const Vec2 start = scene.me().motion.at;
    CHECK(start != at_home);
    ++scene.view.docking.cycle;
    scene.play(guest, 500);
    CHECK(scene.me().motion.at == start);
    scene.play(guest, 200);
    CHECK(scene.me().motion.at.x > 10'000);
}

TEST_CASE("a bot leaves its harvesting to help a friend who is in a fight") {
    Scene scene;
    auto catalogue = std::make_shared<world::Catalogue>(*scene.view.catalogue);
    catalogue->props = {{.kind = world::PropKind::node, .at = {8500, 10'500}}};
    scene.view.catalogue = catalogue;
    scene.view.prop_hits_left = {3};
    scene.add_enemy(1, {40'000, 10'000}, world::Phase::approach);
    CHECK(scene.task() == TaskKind::strike);
    scene.view.players.push_back({{.seat = Seat{1}, .motion = {.at = {38'000, 10'000}}, .hp = 100}});
    CHECK(scene.task() == TaskKind::fight);
}

TEST_CASE("a hurt bot rests before it rouses a boss, and does not leave one that is roused") {
    Scene scene;
    scene.me().motion.at = {30'000, 10'000};
    scene.me().hp = 20;
    scene.add_enemy(0, {34'000, 10'000}, world::Phase::guard);
    CHECK(scene.task() == TaskKind::rest);
    scene.view.enemies.front().net.phase = world::Phase::approach;
    CHECK(scene.task() == TaskKind::fight);
    scene.view.drops = {{.kind = world::DropKind::health, .at = {26'000, 10'000}}};
    CHECK(scene.task() == TaskKind::visit);
}

TEST_CASE("a bot leaves alone a boss whose reward has been claimed") {
    Scene scene;
    scene.add_enemy(0, {34'000, 10'000}, world::Phase::guard);
    CHECK(scene.task() == TaskKind::fight);
    scene.view.board.cleared = true;
    CHECK(scene.task() == TaskKind::finish);
}

TEST_CASE("a bot stays through the lull before a horde, and leaves once the land is cleared") {
    Scene scene;
    scene.me().motion.at = {30'000, 10'000};
    CHECK(scene.task() == TaskKind::visit);
    scene.view.board.cleared = true;
    CHECK(scene.task() == TaskKind::finish);
}

TEST_CASE("a bot waits for its friends before it rouses a boss") {
    Scene scene;
    const Vec2 lair{50'000, 10'500};
    scene.view.players.push_back({{.seat = Seat{1}, .motion = {.at = at_home}, .hp = 100}});
    scene.add_enemy(0, lair, world::Phase::guard);
    Brain brain;
    scene.play(brain, 450);
    CHECK(within(scene.me().motion.at, lair, 14'000));
    CHECK_FALSE(within(scene.me().motion.at, lair, 12'000));
    scene.view.players.back().motion.at = scene.me().motion.at;
    scene.play(brain, 90);
    CHECK(within(scene.me().motion.at, lair, 4000));
}

TEST_CASE("a drop behind a long wall does not keep a bot pacing to and fro") {
    Scene scene;
    auto map = std::make_shared<world::TileMap>(*scene.view.map);
    map->fill(world::TileRect{5, 8, 50, 9}, world::Tile::wall);
    map->fill(world::TileRect{5, 0, 6, 8}, world::Tile::wall);
    scene.view.map = map;
    scene.view.board.cleared = true;
    scene.view.drops = {{.kind = world::DropKind::health, .at = {25'000, 6000}}};
    scene.me().motion.at = {25'000, 10'500};
    scene.me().hp = 90;
    Brain brain;
    scene.play(brain, 300);
    CHECK(scene.view.map->under(scene.me().motion.at) == world::Tile::home);
}

TEST_CASE("a bot that runs home goes round a body in its way") {
    Scene scene;
    scene.me().motion.at = {20'500, 10'500};
    scene.me().hp = 10;
    scene.add_enemy(1, {15'000, 10'500}, world::Phase::guard);
    Brain brain;
    scene.play(brain, 150);
    CHECK(scene.view.map->under(scene.me().motion.at) == world::Tile::home);
}

TEST_CASE("a bot does not stand on a friend, even when they have the same errand") {
    Scene scene;
    scene.view.seat = Seat{1};
    scene.me().seat = Seat{1};
    scene.view.players.push_back({scene.me()});
    scene.view.players.back().seat = Seat{0};
    Brain brain;
    scene.play(brain, 30);
    CHECK(length(scene.me().motion.at - at_home) >= 800);
    CHECK(scene.view.map->under(scene.me().motion.at) == world::Tile::home);
}

TEST_CASE("a bot that is shut out of a room goes to its gate") {
    Scene scene;
    world::Catalogue catalogue = *scene.view.catalogue;
    catalogue.map.fill(world::TileRect{19, 4, 31, 16}, world::Tile::wall);
    catalogue.map.fill(world::TileRect{20, 5, 30, 15}, world::Tile::floor);
    catalogue.rooms = {{{20, 5, 30, 15}, {{19, 10}}}};
    show(scene.view, std::make_shared<const world::Catalogue>(catalogue),
         {.players = {{.motion = {.at = at_home}, .hp = 100}}});
    scene.view.rooms = {replica::RoomState::shut};
    Brain brain;
    scene.play(brain, 150);
    CHECK(within(scene.me().motion.at, {18'500, 10'500}, 800));
}

TEST_CASE("a bot deep inside a wide warning leaves it in time") {
    Scene scene;
    scene.me().motion.at = {31'500, 10'000};
    scene.add_enemy(0, {30'000, 10'000}, world::Phase::telegraph);
    const world::Shape storm{.origin = {30'000, 10'000}, .reach = 3500, .body = 1000};
    scene.view.telegraphs = {{.id = 1, .shape = storm, .hits = {30}, .ends = {120}, .interruptible = false}};
    Brain brain(Skill{.overlooks_one_in = 0, .starts_careless = false});
    scene.play(brain, 29);
    CHECK_FALSE(covers(storm, scene.me().motion.at, scene.view.catalogue->player.half_size));
}

} // namespace
} // namespace skerry::brain
