#include "tests/sim/arena.hpp"

#include "server/record/replicate.hpp"
#include "server/sim/world.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <stdexcept>

namespace skerry::test {

enemy::defs::Attack attack_of_kind(AttackKind kind) {
    const bool close = kind == AttackKind::arc;
    return {.name = std::string(name_of(kind)),
            .effect = {.kind = kind},
            .range = {0, close ? 1200 : 9000},
            .cooldown = secs(2),
            .telegraph = secs(0.5),
            .active = secs(0.2),
            .recovery = secs(0.3)};
}

enemy::defs::Enemy bystander() {
    return {.id = "sample", .hp = 100, .attack = 10, .speed = {3000}, .charge_ring = 0, .loaf = {}};
}

enemy::defs::Enemy watcher() {
    enemy::defs::Enemy kind = bystander();
    kind.behaviors = {{.name = "watch"}};
    return kind;
}

enemy::defs::Enemy chaser() {
    enemy::defs::Enemy kind = bystander();
    kind.behaviors = {{.name = "chase", .move = Move::chase}};
    return kind;
}

enemy::defs::Enemy fighter_with(const enemy::defs::Attack& attack, Move otherwise) {
    enemy::defs::Enemy kind = bystander();
    kind.attacks = {attack};
    kind.behaviors = {{.name = "attack", .attack = first_attack}, {.name = "otherwise", .move = otherwise}};
    return kind;
}

enemy::defs::Enemy brawler() {
    return fighter_with(attack_of_kind(AttackKind::arc), Move::chase);
}

Arena::Arena(std::int32_t width, std::int32_t height) {
    content.models = {{.id = "plain"}};
    content.lands = {
        {.id = "arena", .map = {width, height, Tile::floor}, .home = at(2, 2), .departs = false}};
}

world::Archetype Arena::define(const enemy::defs::Enemy& kind) {
    content.enemies.push_back(kind);
    return static_cast<world::Archetype>(content.enemies.size() - 1);
}

std::uint32_t Arena::place(const enemy::defs::Enemy& kind, Vec2 where, double facing,
                           std::optional<std::size_t> leader) {
    land().placements.push_back({define(kind), where, degrees(facing), leader});
    return static_cast<std::uint32_t>(land().placements.size() - 1);
}

Seat Arena::join(Vec2 where, bool invulnerable) {
    const auto seat = static_cast<Seat>(silent_.size());
    silent_[seat] = false;
    command(sim::Join{seat, where, invulnerable});
    return seat;
}

void Arena::hit(std::uint32_t index, std::int32_t amount, Seat by, std::optional<Status> inflicts) {
    command(sim::Damage{.enemy = enemy(index).id, .by = by, .amount = amount, .inflicts = inflicts});
    step();
}

void Arena::hit_with(std::uint32_t index, std::int32_t amount, Element element, std::int32_t level) {
    command(sim::Damage{enemy(index).id, first_seat, amount, element, level});
    step();
}

const sim::World& Arena::world() {
    if (!world_) {
        world_ = sim::make_world(std::make_shared<content::Content>(content), setup);
    }
    return *world_;
}

void Arena::step() {
    for (const auto& [seat, silent] : silent_) {
        if (silent || std::ranges::count(next_.inputs, seat, &sim::SeatInput::seat) > 0) {
            continue;
        }
        world::Input input{.view_tick = sim::no_lag};
        if (const std::optional<sim::PlayerReport> now = sim::report_player(world(), seat);
            now && goals_.contains(seat)) {
            walk_toward(input, goals_[seat] - now->at, content.tuning.player.rules.speed);
        }
        press(seat, input);
    }
    const Ticks tick = sim::tick_of(world()) + one_tick;
    for (const world::Event& event : sim::step(*world_, next_)) {
        events_.push_back({event, tick});
    }
    next_ = {};
    report_.reset();
    if (const std::string broken = sim::broken_invariant(*world_); !broken.empty()) {
        throw std::logic_error(broken);
    }
}

void Arena::run(Ticks time, const std::function<void()>& after_each) {
    for (Ticks gone; gone < time; gone += one_tick) {
        step();
        if (after_each) {
            after_each();
        }
    }
}

bool Arena::until(const std::function<bool()>& condition, Ticks limit) {
    for (Ticks gone; gone < limit; gone += one_tick) {
        step();
        if (condition()) {
            return true;
        }
    }
    return false;
}

bool Arena::until_phase(std::uint32_t index, Phase phase, Ticks limit) {
    return enemy(index).phase == phase || until([&] { return enemy(index).phase == phase; }, limit);
}

bool Arena::until_event(EventType type, Ticks limit) {
    const std::size_t before = count(type);
    return until([&] { return count(type) > before; }, limit);
}

Ticks Arena::rest_of_phase(std::uint32_t index) {
    const Ticks from = now();
    const Phase phase = enemy(index).phase;
    REQUIRE(until([&] { return enemy(index).phase != phase; }));
    return now() - from;
}

void Arena::think_in_full() {
    world();
    world_->ai_shortcuts = false;
}

void Arena::employ(const core::Crew& crew) {
    world();
    sim::employ(*world_, crew);
}

void Arena::relay(Tile tile, world::TileRect area) {
    world();
    world_->map.fill(area, tile);
}

const sim::Report& Arena::seen() {
    if (!report_) {
        report_ = sim::report(world());
    }
    return *report_;
}

sim::EnemyReport Arena::enemy(std::uint32_t index) {
    const auto found = std::ranges::find(seen().enemies, index, &sim::EnemyReport::index);
    if (found == seen().enemies.end()) {
        throw std::logic_error("there is no enemy " + std::to_string(index));
    }
    return *found;
}

sim::PlayerReport Arena::player(Seat seat) {
    return sim::report_player(world(), seat).value();
}

replica::State Arena::replicated() {
    replica::State state;
    record::replicate(world(), state);
    return state;
}

replica::Inspection Arena::inspect(std::uint32_t index) {
    return record::inspect(world(), enemy(index).id).value();
}

std::vector<TimedEvent> Arena::events(EventType type) const {
    std::vector<TimedEvent> found = events_;
    std::erase_if(found, [&](const TimedEvent& event) { return event.type != type; });
    return found;
}

} // namespace skerry::test
