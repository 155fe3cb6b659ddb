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

/// Says what was written to that file, and keeps out of it if it is standard output. Gives the exit status.
int report_output(const std::string& output, std::string_view line);

/// A result that could not be written is a failure, whatever it said.
int once_written(int status);

/// "1 tick", "2 ticks".
std::string counted(std::size_t count, std::string_view one, std::string_view several = {});

} // namespace skerry::lab
