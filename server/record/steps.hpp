#pragma once

#include "server/sim/start.hpp"
#include "shared/capture/capture.hpp"

#include <functional>
#include <variant>

// The records from which a server capture is simulated again, to and from proto/capture.fbs.

namespace skerry::record {

using ContentPtr = std::shared_ptr<const content::Content>;

/// The first of them.
struct Opening {
    ContentPtr content;
    sim::Start start;
    std::uint64_t hash = 0;
};

/// One for each tick after that.
struct Step {
    Ticks tick;
    sim::TickInput input;
    std::uint64_t hash = 0; ///< Of the world after it.
};

/// Content is written as the files that it came from.
capture::Bytes encode(const Opening& opening);
capture::Bytes encode(const Step& step);

using SimulationRecord = std::variant<Opening, Step>;
using ContentLoader = std::function<Result<ContentPtr>(content::Origin)>;

/// A loader for showing records of any revision: the content has its origin and nothing else.
Result<ContentPtr> files_only(content::Origin origin);

/// The bytes may be anything.
Result<SimulationRecord> decode_simulation(capture::ByteView bytes, const ContentLoader& load);

} // namespace skerry::record
