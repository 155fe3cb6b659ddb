#pragma once

#include "shared/core/clock.hpp"

#include <cstdint>
#include <iosfwd>

namespace skerry::lab {

/// Says how far long work has got, and nothing of work that is soon over. On a terminal it rewrites one line.
class Progress {
public:
    Progress(std::ostream& out, bool is_terminal, std::uint64_t total, core::Time began);

    void show(std::uint64_t done, core::Time now);
    /// Wipes the line from a terminal.
    void clear();

private:
    std::ostream* out_;
    bool is_terminal_;
    std::uint64_t total_;
    core::Time began_;
    core::Time due_;
    std::size_t width_ = 0; ///< Of what stands on the terminal's line.
};

} // namespace skerry::lab
