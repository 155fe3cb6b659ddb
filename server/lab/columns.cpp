#include "server/lab/columns.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace skerry::lab {

std::string in_columns(const std::vector<Row>& rows, std::string_view alignment, std::string_view indent) {
    std::vector<std::size_t> widths(alignment.size());
    for (const Row& row : rows) {
        for (std::size_t i = 0; i < row.size(); ++i) {
            widths[i] = std::max(widths[i], row[i].size());
        }
    }
    std::string text;
    for (const Row& row : rows) {
        std::string line(indent);
        for (std::size_t i = 0; i < row.size(); ++i) {
            line += alignment[i] == 'r' ? fmt::format("{:>{}}  ", row[i], widths[i])
                                        : fmt::format("{:<{}}  ", row[i], widths[i]);
        }
        text += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
    }
    return text;
}

} // namespace skerry::lab
