#pragma once

#include "shared/replica/state.hpp"

#include <filesystem>

// A made-up crowd, which owes nothing to the simulation. tests/capture/version_2 holds it, so it never
// changes.

namespace skerry::test {

struct CrowdTick {
    replica::State state;
    std::vector<world::Event> events;
};

world::Catalogue crowd_catalogue();
/// Gives 24 ticks of about 700 enemies, which walk, leap, animate, die and appear, up to slot 262,143. Every
/// other list changes too. After the first 16 ticks, five seconds are left out.
std::vector<CrowdTick> crowd_ticks();
void write_crowd(const std::filesystem::path& file);

} // namespace skerry::test
