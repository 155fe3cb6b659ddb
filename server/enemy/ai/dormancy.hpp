#pragma once

#include "server/enemy/ai/self.hpp"
#include "server/enemy/motion/bodies.hpp"

#include <array>
#include <cstdint>

// An enemy that stands idle with nobody near would decide the same on every tick, so it is not asked. This
// only saves work: a world whose enemies are all kept awake has the same hashes.

namespace skerry::enemy::ai {

enum class Wakefulness : std::uint8_t {
    awake,
    drowsy,  ///< It has had nothing to do for one tick, in which its animation settles.
    dormant, ///< It does not think, and its clip only loops.
};

/// The parts of the map in which an idle enemy might notice someone.
class AlertArea {
public:
    /// An enemy that sees further than this is never dormant.
    static constexpr Length range = 16 * one_u;

    explicit AlertArea(const Senses& senses);

    bool holds(Vec2 at) const { return (rows_[patch(at.y)] >> patch(at.x) & 1U) != 0; }

private:
    /// Patches are a little wider than the range, and 64 of them span the largest map.
    static std::size_t patch(Length coordinate) { return static_cast<std::size_t>(coordinate >> 14) % 64; }
    void add(Vec2 at);

    std::array<std::uint64_t, 64> rows_{};
};

/// Whether the enemy will do nothing new until somebody comes near it, hits it or lands on it.
bool has_nothing_to_do(const Self& self, const motion::Intent& intent);

} // namespace skerry::enemy::ai
