#pragma once

#include "server/record/resimulation.hpp"
#include "shared/capture/chunk_reader.hpp"
#include "shared/capture/state_tracker.hpp"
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
/// Lists the files in a folder, sorted by name.
std::vector<Path> files_in(const Path& dir);
/// The same, without the drafts that come and go beside the captures of a writer that is still at work.
std::vector<Path> captures_in(const Path& dir);

struct Played {
    std::vector<capture::Record> records;
    std::string error; ///< What stopped it, if anything did.
};

Played play_on(capture::Reader& reader);
/// Reads all the records of a capture, and requires it to be undamaged.
std::vector<capture::Record> records_of(const Path& file);

/// Gives a fresh tracker that has had the reader's records up to and including that time.
capture::StateTracker follow(capture::Reader& reader, capture::Time until = capture::max_time);
/// Gives the state after each tick's pages.
std::map<Ticks, replica::State> states_of(const Path& file);

std::vector<capture::Chunk> chunks_of(const Path& file);
/// Gives the bytes of every chunk, decompressed.
std::string plain_bytes_of(const Path& file);

/// Says how far a capture was simulated again, and on which tick its hash first differed.
struct Verification {
    Ticks ticks;
    std::optional<Ticks> differs_at;
};

Verification verify(const Path& file);

/// Copies only what a capture is simulated from, letting `edit` change each step.
void copy_steps(const Path& from, const Path& to, const std::function<void(record::Step&)>& edit = {});

} // namespace skerry::test
