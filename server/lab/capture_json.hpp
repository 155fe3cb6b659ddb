#pragma once

#include "shared/capture/follower.hpp"
#include "shared/capture/reader.hpp"

#include <ctime>

// A capture as lines of JSON, with no newline. Lengths are in u, angles in degrees and times in seconds.

namespace skerry::lab {

/// When a capture began, as the C library counts time.
inline std::time_t start_time_of(const capture::Header& header) {
    return std::chrono::floor<std::chrono::seconds>(header.began).time_since_epoch().count();
}

/// The header and the summary.
std::string info_json(const std::string& file, const capture::Reader& reader);

/// `follower` must have been given every earlier record, by this function.
std::string record_json(const capture::Record& record, capture::Follower& follower);

} // namespace skerry::lab
