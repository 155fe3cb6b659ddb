#pragma once

#include "server/content/read/gear.hpp"
#include "tests/sim/arena.hpp"

#include <string>

namespace skerry::test {

constexpr world::Input strike_ahead{.view_tick = sim::no_lag, .strike = true};
constexpr world::Input dodge_ahead{.view_tick = sim::no_lag, .dodge = true};

constexpr world::Input cast_of(std::size_t technique) {
    return {.view_tick = sim::no_lag, .cast = true, .technique = static_cast<world::TechniqueId>(technique)};
}

/// It never moves or fights.
enemy::defs::Enemy dummy(std::int32_t hp = 100);
/// Stands still and hits all round it, far enough that no dodge leaves the blow behind.
enemy::defs::Enemy stamper(std::int32_t attack);

/// An arena whose purchases are written as files. Home is west of x = 5, and players have three techniques,
/// each an arc of 10 damage with a cooldown of 3 s.
struct Outfitter : Arena {
    Outfitter();

    document::DataFiles files;

    /// Writes a purchase that the party owns, and that joining players put on if it has a slot.
    void own(const std::string& id, const std::string& keys);
    /// Writes one that it does not own.
    void stock(const std::string& id, const std::string& keys);
    /// Owns a charm with that one power.
    void charm(const std::string& power) { own("charm", R"("slot": "Charm", "powers": [{)" + power + "}]"); }

    /// Reads the files into the content, and gives the problems.
    std::string read();
    /// Reads the files, which must have no problem, and starts with a mortal player who wears what is owned.
    void begin(Vec2 where = at(20, 15));
    void join_wearing(Seat seat, Vec2 where, const std::vector<std::string>& loadout);

    /// Presses for one tick, and then lets some time pass.
    void tap(const world::Input& input, Ticks then = {});
    /// Takes the next blow of the first enemy, and dodges the one after.
    void take_one_and_evade_one();
    /// Of each enemy that was placed; 0 for one that has been removed.
    std::vector<std::int32_t> healths();
};

} // namespace skerry::test
