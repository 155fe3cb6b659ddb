#pragma once

/// What every program exits with.
namespace skerry::core::exit_status {

constexpr int fine = 0;
constexpr int failed = 1;    ///< A check or the run failed.
constexpr int bad_input = 2; ///< Bad usage or a bad file.
constexpr int refused = 3;   ///< Refused by the server.
constexpr int no_answer = 4;

} // namespace skerry::core::exit_status
