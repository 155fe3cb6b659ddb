#include "server/content/problem.hpp"

#include <algorithm>

namespace skerry::content {

std::string Problem::text() const {
    std::string line = source.line > 0 ? source.text() : source.file;
    line += severity == Severity::error ? ": error: " : ": warning: ";
    return line + (key.empty() ? "" : key + ": ") + message;
}

bool has_error(const Problems& problems) {
    return std::ranges::find(problems, Severity::error, &Problem::severity) != problems.end();
}

std::string text_of(const Problems& problems) {
    std::string text;
    for (const Problem& problem : problems) {
        text += (text.empty() ? "" : "\n") + problem.text();
    }
    return text;
}

} // namespace skerry::content
