#pragma once

#include "server/sim/start.hpp"
#include "shared/capture/capture.hpp"

#include <functional>
#include <variant>

// A server capture is simulated again from these records, which are stored as proto/capture.fbs says.

namespace skerry::record {

using ContentPtr = std::shared_ptr<const content::Content>;

/// A capture's first record holds the world as its land docked.
struct StartRecord {
    ContentPtr content;
    sim::Start start;
    std::uint64_t hash = 0;
};

/// Each later record holds the input of one tick.
struct Step {
    Ticks tick;
    sim::TickInput input;
    std::uint64_t hash = 0; ///< The hash of the world after the tick.
};

/// Content is written as the files that it came from.
Bytes encode(const StartRecord& opening);
Bytes encode(const Step& step);

using SimulationRecord = std::variant<StartRecord, Step>;
using ContentLoader = std::function<Result<ContentPtr>(content::Origin)>;

/// This loader keeps the files without parsing them, so that records of any revision can be shown.
Result<ContentPtr> files_only(content::Origin origin);

/// Decodes untrusted bytes, and calls `load` for each set of data files in them.
Result<SimulationRecord> decode_simulation(ByteView bytes, const ContentLoader& load);

} // namespace skerry::record
