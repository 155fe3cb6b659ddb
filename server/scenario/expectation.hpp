#pragma once

#include "server/content/content.hpp"
#include "server/document/notation.hpp"
#include "server/scenario/fact.hpp"

#include <optional>
#include <string>
#include <vector>

namespace skerry::scenario {

/// A test of one fact: that it is one of some words, has a truth value, or lies within bounds.
struct Test {
    const Fact* fact = nullptr;
    std::vector<std::string> words;
    bool flag = false;
    enemy::defs::Bounds<double> bounds;
};

/// A condition holds when all its tests do.
using Condition = std::vector<Test>;

bool holds(const Condition& condition, const Moment& moment);
bool admits(const enemy::defs::Bounds<double>& bounds, double number);
/// "phase run, speed at least 5"
std::string in_words(const Condition& condition);
std::string in_words(const enemy::defs::Bounds<double>& bounds);
std::string in_words(const Reading& reading);
/// What the condition's facts are at that moment: "phase approach, speed 3.2"
std::string seen(const Condition& condition, const Moment& moment);

enum class Claim : std::uint8_t { always, never, eventually, sequence, each };
constexpr auto names_of(Claim /*tag*/) {
    return core::names("always", "never", "eventually", "sequence", "each");
}

struct Expectation {
    document::Source source;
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

    // For `each`: bounds on the stretches of time in which the condition holds.
    enemy::defs::Bounds<double> count;
    enemy::defs::Bounds<double> lasts;
    enemy::defs::Bounds<double> every;
    enemy::defs::Bounds<double> travels;

    /// Whether its claim tests a fact that has one of those needs.
    bool looks_at(std::initializer_list<Needs> needs) const;
};

/// A time in a scenario.
document::Quantity<Ticks> moment();

document::Form expectation_form();
Expectation read_expectation(const document::Value& checked, const content::Content& content,
                             document::Findings& findings);

} // namespace skerry::scenario
