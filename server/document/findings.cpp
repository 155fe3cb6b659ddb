#include "server/document/findings.hpp"
#include "server/document/problem.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

namespace skerry::document {
namespace {

constexpr std::size_t most_problems_in_a_file = 200;
/// Of each severity. A fault counts again for each enemy that inherits it, because it costs time again.
constexpr std::size_t most_problems = 10'000;
constexpr std::size_t most_errors_advised_on = 100;
constexpr std::size_t most_names_listed = 40;

/// Without case or separators, so that "HalfSize" and "half-size" both find "half_size".
std::string folded(std::string_view name) {
    std::string letters = lower_case(name.substr(0, 64));
    std::erase_if(letters, [](char c) { return c == '_' || c == '-' || c == ' '; });
    return letters;
}

bool is_plural_of(std::string_view plural, std::string_view word) {
    const bool in_ies = plural.ends_with("ies") && (word.ends_with('y') || word.ends_with("ys"));
    return in_ies && plural.substr(0, plural.size() - 3) == word.substr(0, word.rfind('y'));
}

/// Whether at most `slips` letters must be added, dropped, changed or swapped with a neighbour.
bool within_slips(std::string_view a, std::string_view b, std::size_t slips) {
    const auto same = static_cast<std::size_t>(std::ranges::mismatch(a, b).in1 - a.begin());
    a.remove_prefix(same);
    b.remove_prefix(same);
    if (a.empty() || b.empty()) {
        return a.size() + b.size() <= slips;
    }
    if (slips == 0 || std::max(a.size(), b.size()) - std::min(a.size(), b.size()) > slips) {
        return false;
    }
    const bool swapped = a.size() > 1 && b.size() > 1 && a[0] == b[1] && a[1] == b[0];
    return within_slips(a.substr(1), b.substr(1), slips - 1) || within_slips(a.substr(1), b, slips - 1) ||
           within_slips(a, b.substr(1), slips - 1) ||
           (swapped && within_slips(a.substr(2), b.substr(2), slips - 1));
}

/// How far apart two folded names are, if they are close. A short word is only a slip or two away from many
/// others, so it is allowed fewer.
std::optional<std::size_t> closeness(std::string_view a, std::string_view b) {
    const std::size_t longer = std::max(a.size(), b.size());
    const std::size_t shorter = std::min(a.size(), b.size());
    const std::size_t tolerated = longer < 3 ? 0 : std::clamp<std::size_t>(longer / 4, 1, 3);
    for (std::size_t slips = 0; slips <= tolerated; ++slips) {
        if (within_slips(a, b, slips)) {
            return slips;
        }
    }
    const bool shortened =
        shorter >= 4 && 5 * shorter >= 3 * longer && (a.starts_with(b) || b.starts_with(a));
    return shortened || is_plural_of(a, b) || is_plural_of(b, a) ? std::optional<std::size_t>(4)
                                                                 : std::nullopt;
}

/// Warnings are counted apart, so that a flood of them cannot hide an error.
std::string tally_of(Severity severity, const std::string& file) {
    return file + (severity == Severity::error ? "!" : "?");
}

} // namespace

void Findings::add(Problem problem) {
    const bool is_error = problem.severity == Severity::error;
    errors_ += is_error ? 1 : 0;
    if (gave_up_) {
        return;
    }
    auto& said = said_by_file_[tally_of(problem.severity, problem.source.file)];
    if (is_error && errors_ > most_problems) {
        give_up(problem.source, fmt::format("more than {} errors; the rest is not checked", most_problems));
    } else if (!is_error && ++warnings_ > most_problems) {
        if (warnings_ == most_problems + 1) {
            problems_.push_back(
                {Severity::warning, problem.source, "",
                 fmt::format("more than {} warnings; the rest are not shown", most_problems)});
        }
    } else if (said.size() <= most_problems_in_a_file && said.insert(problem.text()).second) {
        if (said.size() > most_problems_in_a_file) {
            problem.key.clear();
            problem.message =
                fmt::format("more than {} in this file; the rest are not shown", said.size() - 1);
        }
        problems_.push_back(std::move(problem));
    }
}

void Findings::give_up(Source source, std::string message) {
    ++errors_;
    if (!std::exchange(gave_up_, true)) {
        problems_.push_back({Severity::error, std::move(source), "", std::move(message)});
    }
}

bool Findings::has_room(Severity severity, const Value& at) const {
    const auto said = said_by_file_.find(tally_of(severity, at.source().file));
    return !gave_up_ && (severity == Severity::error || warnings_ <= most_problems) &&
           (said == said_by_file_.end() || said->second.size() <= most_problems_in_a_file);
}

void Findings::error(const Value& at, std::string message) {
    add({Severity::error, at.source(), at.place->path(), std::move(message)});
}

void Findings::warn(const Value& at, std::string message) {
    add({Severity::warning, at.source(), at.place->path(), std::move(message)});
}

void Findings::no_such(const Value& at, std::string_view what, std::span<const std::string_view> names) {
    // Looking through thousands of names for each of thousands of errors would take many seconds.
    const bool advises = errors_ < most_errors_advised_on && has_room(Severity::error, at);
    error(at, fmt::format("there is no {} \"{}\"{}", what, excerpt(at.text),
                          advises ? "; " + suggestion(at.text, names) : ""));
}

Problems Findings::problems() const {
    Problems sorted = problems_;
    sort_stably(sorted,
                [](const Problem& problem) { return std::pair(problem.source.file, problem.source.line); });
    return sorted;
}

std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& c : lower) {
        c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    }
    return lower;
}

std::string_view likeliest(std::string_view typed, std::span<const std::string_view> names) {
    const std::string wanted = folded(typed);
    std::string_view best;
    std::size_t least = SIZE_MAX;
    for (const std::string_view name : names) {
        if (const auto apart = closeness(wanted, folded(name)); apart && *apart < least) {
            least = *apart;
            best = name;
        }
    }
    return best;
}

std::string suggestion(std::string_view typed, std::span<const std::string_view> names) {
    if (const std::string_view name = likeliest(typed, names); !name.empty()) {
        const bool only_case = name != typed && lower_case(name) == lower_case(typed);
        return fmt::format("did you mean \"{}\"?{}", name, only_case ? " Capitals count" : "");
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
