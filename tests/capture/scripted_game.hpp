#pragma once

#include "server/record/frame.hpp"
#include "shared/core/random.hpp"

namespace skerry::test {

/// A seeded game on the bundled lands that uses every command: three players flail among enemies of every
/// kind, drop out and come back, and the data is reloaded.
class ScriptedGame {
public:
    ScriptedGame(std::uint64_t seed, Ticks docking_lasts);

    /// Gives the frame of tick 0 on the first call, and steps the game on each later one.
    record::Frame next_frame();
    /// Records the game from its start to tick `last` as one capture, and gives each tick's state.
    std::vector<replica::State> record_to(const std::filesystem::path& file, Ticks last);

private:
    sim::TickInput next_input();
    void command(Ticks age, sim::TickInput& input);

    record::ContentPtr content_;
    sim::WorldPtr world_;
    Random random_;
    Ticks docking_lasts_;
    replica::State state_;
    bool begun_ = false;
    std::size_t spawned_ = 0;
};

} // namespace skerry::test
