#pragma once

#include "shared/capture/reader.hpp"
#include "shared/capture/state_tracker.hpp"

#include <ctime>

// Each function gives one line of JSON, with no newline. Units are u, degrees and seconds.

namespace skerry::lab {

/// Gives the time at which a capture began, as the C library counts it.
inline std::time_t start_time_of(const capture::Header& header) {
    return std::chrono::floor<std::chrono::seconds>(header.began).time_since_epoch().count();
}

/// Describes the capture's header and summary.
std::string info_json(const std::string& file, const capture::Reader& reader);

/// `tracker` must have been given every earlier record, by this function.
std::string record_json(const capture::Record& record, capture::StateTracker& tracker);

/// Gives a whole tick, in the terms of `record_json`. Of the catalogue it reads only the archetypes.
std::string state_json(const replica::State& state, const std::vector<replica::NumberedEvent>& events,
                       const world::Catalogue& catalogue);

} // namespace skerry::lab
