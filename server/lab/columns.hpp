#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace skerry::lab {

using Row = std::vector<std::string>;

/// Lays rows out as a table. `alignment` has a letter for each column: "l" for left or "r" for right.
std::string in_columns(const std::vector<Row>& rows, std::string_view alignment,
                       std::string_view indent = "");

} // namespace skerry::lab
