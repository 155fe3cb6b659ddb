#pragma once

#include "server/document/problem.hpp"
#include "shared/core/errors.hpp"

#include <string>
#include <string_view>

// The lab's commands print through these functions.

namespace skerry::lab {

void print_problems(const document::Problems& problems);

/// Prints the error, and gives the exit status for bad usage or a bad file.
int refuse(const Error& error);

/// If `complaint` is of an unknown enemy or land, and no data folder was given, says that one can be.
void hint_at_data_option(std::string_view complaint, std::string_view folder);

/// Prints `line` about an output file, to standard error if that file is standard output. Gives the status.
int report_output(const std::string& output, std::string_view line);

/// Flushes standard output and gives `status`, or a failure if the output could not be written.
int flush_output(int status);

/// Gives a count with its noun, such as "1 tick" or "2 ticks".
std::string counted(std::size_t count, std::string_view one, std::string_view several = {});

} // namespace skerry::lab
