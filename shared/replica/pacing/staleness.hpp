#pragma once

#include "shared/replica/snapshot/page.hpp"

#include <array>

namespace skerry::replica {

/// Says how old a client's picture of the enemies is, by their distance from its player.
struct Staleness {
    struct Band {
        std::size_t enemies = 0; ///< Those that the client has heard of.
        std::size_t missing = 0; ///< Those that it has not.
        std::int64_t total_ticks = 0;
        Ticks worst;

        double mean_seconds() const {
            return static_cast<double>(total_ticks) / core::ticks_per_second /
                   static_cast<double>(std::max<std::size_t>(enemies, 1));
        }
    };
    /// The outer edge of each band but the last.
    static constexpr std::array<Length, 6> edges{4 * one_u,  8 * one_u,  16 * one_u,
                                                 32 * one_u, 64 * one_u, 128 * one_u};

    /// `heard(slot)` gives the tick of the client's newest word on a slot, or `never_heard`.
    template <typename Heard>
    static Staleness of(const State& state, Vec2 player, Heard heard) {
        Staleness staleness;
        for (const Enemy& enemy : state.enemies) {
            const Vec2 at = enemy.transform.position();
            Band& band = staleness.bands[std::ranges::count_if(
                edges, [&](Length edge) { return !within(at, player, edge); })];
            if (const Ticks tick = heard(enemy.slot); tick == never_heard) {
                ++band.missing;
            } else {
                ++band.enemies;
                band.total_ticks += (state.tick - tick).count;
                band.worst = std::max(band.worst, state.tick - tick);
            }
        }
        return staleness;
    }

    Staleness& operator+=(const Staleness& other) {
        for (std::size_t i = 0; i < bands.size(); ++i) {
            const auto& [enemies, missing, total_ticks, worst] = other.bands[i];
            bands[i] = {bands[i].enemies + enemies, bands[i].missing + missing,
                        bands[i].total_ticks + total_ticks, std::max(bands[i].worst, worst)};
        }
        return *this;
    }

    std::array<Band, edges.size() + 1> bands;
};

} // namespace skerry::replica
