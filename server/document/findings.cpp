#include "server/document/findings.hpp"
#include "server/document/problem.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <numeric>
#include <utility>

namespace skerry::document {
namespace {

constexpr std::size_t most_problems_in_a_file = 200;
constexpr std::size_t most_names_listed = 40;

/// Without case or separators, so that "HalfSize" and "half-size" both find "half_size".
std::string folded(std::string_view name) {
    std::string letters;
    for (const unsigned char c : name.substr(0, 64)) {
        if (c != '_' && c != '-' && c != ' ') {
            letters += static_cast<char>(std::tolower(c));
        }
    }
    return letters;
}

/// How many letters must be added, dropped, changed or swapped with a neighbour.
std::size_t slips_between(std::string_view a, std::string_view b) {
    std::vector<std::size_t> before_last(b.size() + 1);
    std::vector<std::size_t> last(b.size() + 1);
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (std::size_t i = 1; i <= a.size(); ++i) {
        before_last.swap(last);
        last.swap(row);
        row[0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            row[j] = std::min({last[j] + 1, row[j - 1] + 1, last[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                row[j] = std::min(row[j], before_last[j - 2] + 1);
            }
        }
    }
    return row.back();
}

} // namespace

void Findings::add(Problem problem) {
    errors_ += problem.severity == Severity::error ? 1 : 0;
    // Warnings are counted apart, so that a flood of them cannot hide an error.
    auto& said = said_by_file_[problem.source.file + (problem.severity == Severity::error ? "!" : "?")];
    if (said.size() > most_problems_in_a_file || !said.insert(problem.text()).second) {
        return;
    }
    if (said.size() > most_problems_in_a_file) {
        problem.key.clear();
        problem.message = fmt::format("more than {} in this file; the rest are not shown", said.size() - 1);
    }
    problems_.push_back(std::move(problem));
}

void Findings::error(const Value& at, std::string message) {
    add({Severity::error, at.source(), at.place->path(), std::move(message)});
}

void Findings::warn(const Value& at, std::string message) {
    add({Severity::warning, at.source(), at.place->path(), std::move(message)});
}

void Findings::no_such(const Value& at, std::string_view what, std::span<const std::string_view> names) {
    error(at, fmt::format("there is no {} \"{}\"; {}", what, excerpt(at.text), suggestion(at.text, names)));
}

Problems Findings::problems() const {
    Problems sorted = problems_;
    sort_stably(sorted,
                [](const Problem& problem) { return std::pair(problem.source.file, problem.source.line); });
    return sorted;
}

std::string_view likeliest(std::string_view typed, std::span<const std::string_view> names) {
    const std::string wanted = folded(typed);
    const std::size_t tolerated = 1 + wanted.size() / 4;
    std::string_view best;
    std::size_t fewest = tolerated + 2;
    for (const std::string_view name : names) {
        const std::string candidate = folded(name);
        const bool shortened = std::min(wanted.size(), candidate.size()) >= 4 &&
                               (candidate.starts_with(wanted) || wanted.starts_with(candidate));
        const std::size_t slips = slips_between(wanted, candidate);
        if ((slips <= tolerated || shortened) && std::min(slips, tolerated + 1) < fewest) {
            fewest = std::min(slips, tolerated + 1);
            best = name;
        }
    }
    return best;
}

std::string suggestion(std::string_view typed, std::span<const std::string_view> names) {
    if (const std::string_view name = likeliest(typed, names); !name.empty()) {
        return fmt::format("did you mean \"{}\"?", name);
    }
    if (names.empty()) {
        return "none is defined";
    }
    const auto listed = names.first(std::min(names.size(), most_names_listed));
    return fmt::format("choose from {}{}", fmt::join(listed, ", "),
                       listed.size() < names.size() ? "..." : "");
}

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

} // namespace skerry::document
