#pragma once

#include "server/sim/report.hpp"
#include "shared/replica/messages/inspection.hpp"
#include "shared/replica/state.hpp"

#include <functional>
#include <map>
#include <optional>
#include <vector>

namespace skerry::test {

using enemy::defs::AttackKind;
using enemy::defs::Move;
using world::Element;
using world::EventType;
using world::Phase;
using world::Status;
using world::Tile;

constexpr Vec2 at(double x, double y) {
    return {core::from_u(x), core::from_u(y)};
}
constexpr Ticks secs(double seconds) {
    return Ticks::from_seconds(seconds);
}
constexpr Angle degrees(double value) {
    return Angle::from_degrees(value);
}

constexpr Seat first_seat{0};
constexpr Seat second_seat{1};
constexpr enemy::defs::AttackId first_attack{0};
constexpr enemy::defs::AttackId second_attack{1};

/// 0.5 s of telegraph, 0.2 s of window and 0.3 s of recovery, at a range that suits its kind.
enemy::defs::Attack attack_of_kind(AttackKind kind);

/// Has 100 hp, speed 3 and attack 10, and notices at 6 u; but has no behavior, and so stays idle.
enemy::defs::Enemy bystander();
/// Stands and watches its opponent for as long as it has one.
enemy::defs::Enemy watcher();
enemy::defs::Enemy chaser();
/// Uses that attack whenever it can, and otherwise moves that way.
enemy::defs::Enemy fighter_with(const enemy::defs::Attack& attack, Move otherwise = Move::stop);
/// Chases and swings.
enemy::defs::Enemy brawler();

struct TimedEvent : world::Event {
    Ticks tick;
};

/// A fight built in code, for testing the engine apart from any data file. Everything about the content is
/// set before the first step. The world's invariants are checked on every tick.
class Arena {
public:
    explicit Arena(std::int32_t width = 40, std::int32_t height = 30);

    content::Content content;
    sim::Setup setup{.seed = 7};

    content::Land& land() { return content.lands.front(); }
    void lay(Tile tile, world::TileRect area) { land().map.fill(area, tile); }
    world::Archetype define(const enemy::defs::Enemy& kind);
    /// Gives its index.
    std::uint32_t place(const enemy::defs::Enemy& kind, Vec2 where, double facing = 180,
                        std::optional<std::size_t> leader = {});
    Seat join(Vec2 where, bool invulnerable = true);

    // For the next tick.
    void command(const sim::Command& command) { next_.commands.push_back(command); }
    void press(Seat seat, const world::Input& input) { next_.inputs.push_back({seat, input}); }
    void hit(std::uint32_t index, std::int32_t amount, Seat by = first_seat,
             std::optional<Status> inflicts = {});
    void hit_with(std::uint32_t index, std::int32_t amount, Element element, std::int32_t level = 0);

    /// From now on, on ticks when nothing is pressed.
    void walk_to(Seat seat, Vec2 goal) { goals_[seat] = goal; }
    /// From now on the seat sends only what is pressed.
    void go_silent(Seat seat) { silent_[seat] = true; }

    void step();
    void run(Ticks time, const std::function<void()>& after_each = {});
    /// False if the condition does not come to hold within the limit.
    bool until(const std::function<bool()>& condition, Ticks limit = secs(20));
    bool until_phase(std::uint32_t index, Phase phase, Ticks limit = secs(20));
    bool until_event(EventType type, Ticks limit = secs(20));
    /// Steps until the enemy leaves the phase that it is in, and gives the time that took.
    Ticks rest_of_phase(std::uint32_t index);

    const sim::World& world();
    /// From now on the AI takes no short cuts, and no enemy is dormant.
    void think_in_full();
    /// The crew must outlive the arena.
    void employ(const core::Crew& crew);
    /// Changes the map in mid-fight, as a gate does.
    void relay(Tile tile, world::TileRect area);
    const sim::Report& seen();
    Ticks now() { return seen().tick; }
    sim::EnemyReport enemy(std::uint32_t index = 0);
    sim::PlayerReport player(Seat seat = first_seat);
    replica::State replicated();
    replica::Inspection inspect(std::uint32_t index = 0);

    std::vector<TimedEvent> events(EventType type) const;
    std::size_t count(EventType type) const { return events(type).size(); }

private:
    sim::WorldPtr world_;
    sim::TickInput next_;
    std::optional<sim::Report> report_;
    std::vector<TimedEvent> events_;
    std::map<Seat, Vec2> goals_;
    std::map<Seat, bool> silent_;
};

} // namespace skerry::test
