#pragma once

#include "server/record/rerun.hpp"
#include "shared/capture/chunk_file.hpp"
#include "shared/capture/follower.hpp"
#include "shared/capture/writer.hpp"
#include "tests/support/process.hpp"

#include <doctest/doctest.h>

#include <map>

// Ways to look into a capture, and to tamper with one.

namespace skerry::test {

using namespace std::chrono_literals;
using Path = std::filesystem::path;

/// The value of a result that must have one.
template <typename T>
T must(Result<T> result) {
    REQUIRE_MESSAGE(result, result.error().message);
    return std::move(*result);
}

capture::Reader open_capture(const Path& file);
/// By name.
std::vector<Path> captures_in(const Path& dir);

struct Played {
    std::vector<capture::Record> records;
    std::string error; ///< What stopped it, if anything did.
};

Played play_on(capture::Reader& reader);
/// Of a capture that must be sound.
std::vector<capture::Record> records_of(const Path& file);

/// A fresh follower, given the reader's records up to and including that time.
capture::Follower follow(capture::Reader& reader, capture::Time until = capture::max_time);
/// The state that each tick's pages leave.
std::map<Ticks, replica::State> states_of(const Path& file);

std::vector<capture::Chunk> chunks_of(const Path& file);
/// Every chunk, decompressed.
std::string plain_bytes_of(const Path& file);

/// Simulates a capture again to its end, or to the first tick that differs.
struct Verdict {
    Ticks ticks;
    std::optional<Ticks> differs_at;
};

Verdict verify(const Path& file);

/// Copies only what a capture is simulated from, letting `edit` change each step.
void copy_steps(const Path& from, const Path& to, const std::function<void(record::Step&)>& edit = {});

} // namespace skerry::test
