#pragma once

#include "server/content/content.hpp"
#include "server/content/document/notation.hpp"
#include "server/scenario/fact.hpp"

#include <optional>
#include <string>
#include <vector>

namespace skerry::scenario {

/// What one fact must be: one of some words, a flag, or within bounds.
struct Test {
    const Fact* fact = nullptr;
    std::vector<std::string> words;
    bool flag = false;
    content::Bounds<double> bounds;
};

/// Holds when all its tests do.
using Condition = std::vector<Test>;

bool holds(const Condition& condition, const Moment& moment);
bool admits(const content::Bounds<double>& bounds, double number);
/// "phase run, speed at least 5"
std::string in_words(const Condition& condition);
std::string in_words(const content::Bounds<double>& bounds);
std::string in_words(const Reading& reading);
/// What the condition's facts are at that moment: "phase approach, speed 3.2"
std::string seen(const Condition& condition, const Moment& moment);

enum class Claim : std::uint8_t { always, never, eventually, sequence, each };
constexpr auto names_of(Claim /*tag*/) {
    return core::names("always", "never", "eventually", "sequence", "each");
}

struct Expectation {
    content::Source source;
    std::string says;
    std::uint32_t enemy = 0; ///< An index in spawn order,
    std::string enemy_id;    ///< or every enemy that has this id.
    Seat player{};

    // The moments that count.
    Range<Ticks> during{{}, {INT32_MAX}};
    Condition only_while;
    Condition unless;

    Claim claim{};
    std::vector<Condition> conditions; ///< One, except in a sequence.

    // For `each`: of the spells in which the condition holds.
    content::Bounds<double> count;
    content::Bounds<double> lasts;
    content::Bounds<double> every;
    content::Bounds<double> travels;

    /// Whether its claim tests a fact that has one of those needs.
    bool looks_at(std::initializer_list<Needs> needs) const;
};

/// A time in a scenario.
content::Quantity<Ticks> moment();

content::Form expectation_form();
Expectation read_expectation(const content::Value& checked, const content::Content& content,
                             content::Findings& findings);

} // namespace skerry::scenario
