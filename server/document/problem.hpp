#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace skerry::document {

/// Where a value was written.
struct Source {
    std::string file; ///< Relative to its data directory: "enemies/ID.json".
    std::int32_t line = 0;

    std::string text() const { return file + ":" + std::to_string(line); }
};

enum class Severity : std::uint8_t { warning, error };

/// Something wrong with a data file. An error stops the data from loading, and a warning does not.
struct Problem {
    Severity severity = Severity::error;
    Source source;       ///< Its line is 0 when the whole file is at fault.
    std::string key;     ///< "attacks.throw.telegraph"; empty when no key is at fault.
    std::string message; ///< The cause and, where there is one, the likely fix.

    /// "enemies/ID.json:7: error: attacks.throw.telegraph: ..."
    std::string text() const;
};

using Problems = std::vector<Problem>;

bool has_error(const Problems& problems);
/// One line for each, with no newline at the end.
std::string text_of(const Problems& problems);

} // namespace skerry::document
