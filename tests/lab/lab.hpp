#pragma once

#include "tests/support/process.hpp"

#include <string>
#include <vector>

namespace skerry::test {

/// Runs the real skerry-lab.
inline Finished run_lab(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), program("skerry-lab").string());
    return run(arguments);
}

} // namespace skerry::test
