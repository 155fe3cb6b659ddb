#pragma once

#include "shared/core/exit_status.hpp"

#include <string>
#include <utility>

namespace skerry::host {

/// Why the server cannot start, or cannot carry out a command.
struct Failure {
    int exit_status = core::exit_status::failed;
    std::string message; ///< The cause and its remedy.
};

inline Failure bad_input(std::string message) {
    return {core::exit_status::bad_input, std::move(message)};
}

inline Failure cannot_run(std::string message) {
    return {core::exit_status::failed, std::move(message)};
}

} // namespace skerry::host
