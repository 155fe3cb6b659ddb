#pragma once

#include "server/content/problem.hpp"
#include "shared/core/result.hpp"

#include <string>
#include <string_view>

// What the commands share.

namespace skerry::lab {

void print_problems(const content::Problems& problems);

/// Prints the error, and gives the exit status for bad usage or a bad file.
int refuse(const Error& error);

/// A result that could not be written is a failure, whatever it said.
int once_written(int status);

/// "1 tick", "2 ticks".
std::string counted(std::size_t count, std::string_view one, std::string_view several = {});

} // namespace skerry::lab
