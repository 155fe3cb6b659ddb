#pragma once

#include <string>
#include <string_view>
#include <utility>

namespace skerry::core {

/// Returns the release number. The protocol, the data format and the save each have a version of their own.
std::string_view release_version();

/// Every program exits with one of these statuses.
namespace exit_status {
constexpr int fine = 0;
constexpr int failed = 1;    ///< A check or the run failed.
constexpr int bad_input = 2; ///< The usage or a file is bad.
constexpr int refused = 3;   ///< The server refused.
constexpr int no_answer = 4;
} // namespace exit_status

/// An error, with the status that the program exits with if the error ends it.
struct Failure {
    std::string message; ///< It names the cause and the remedy.
    int exit_status = core::exit_status::failed;
};

inline Failure bad_input(std::string message) {
    return {std::move(message), exit_status::bad_input};
}

inline Failure cannot_run(std::string message) {
    return {std::move(message), exit_status::failed};
}

} // namespace skerry::core

namespace skerry {
using core::bad_input;
using core::cannot_run;
using core::Failure;
} // namespace skerry
