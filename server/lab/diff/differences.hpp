#pragma once

#include "server/lab/columns.hpp"
#include "server/lab/json_text.hpp"

#include <span>

namespace skerry::lab {

/// Lists how two runs' accounts of one tick differ, as rows of who, the field and its two values. It passes
/// over the hash, the `ignored` keys, and any key that only one run has, as when their releases differ.
std::vector<Row> differences_between(const Json& first, const Json& second,
                                     std::span<const std::string> ignored);

} // namespace skerry::lab
