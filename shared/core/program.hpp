#pragma once

#include <string_view>

namespace skerry::core {

/// The whole of a `main`. An exception that escapes `run` is printed after `prefix`, and the program fails.
int run_program(std::string_view prefix, int (*run)(int argc, char** argv), int argc, char** argv);

} // namespace skerry::core
