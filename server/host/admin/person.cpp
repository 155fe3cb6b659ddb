#include "server/host/admin/person.hpp"

#include "server/document/value.hpp"
#include "shared/net/secure/crypto.hpp"
#include "shared/text/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace skerry::host::admin {
namespace {

constexpr std::size_t short_identity_digits = 16;
constexpr std::size_t min_identity_digits = 8;
constexpr std::string_view seat_prefix = "seat:";
constexpr std::string_view identity_prefix = "id:";

bool is_seat_of(const Person& one, std::string_view digits) {
    std::size_t number = 0;
    return one.seat && digits.size() <= 2 && text::read_number(digits, number) &&
           index_of(*one.seat) == number;
}

bool is_identity_of(const Person& one, std::string_view digits) {
    return digits.size() >= min_identity_digits && net::to_hex(one.identity).starts_with(digits);
}

/// Returns how many of the leading words name this person, or 0 if they do not.
std::size_t words_that_fit(const Person& one, std::span<const std::string> words) {
    const std::string first = text::lower_case(words.front());
    if (first.starts_with(seat_prefix)) {
        return is_seat_of(one, first.substr(seat_prefix.size())) ? 1 : 0;
    }
    if (first.starts_with(identity_prefix)) {
        return is_identity_of(one, first.substr(identity_prefix.size())) ? 1 : 0;
    }
    const std::string name = text::lower_case(one.name);
    std::string typed;
    for (std::size_t count = 1; count <= std::min(words.size(), text::max_name_length); ++count) {
        typed += words[count - 1] + " ";
        if (text::lower_case(text::plain_text(typed, typed.size())) == name) {
            return count;
        }
    }
    return is_seat_of(one, first) || is_identity_of(one, first) ? 1 : 0;
}

} // namespace

std::string Person::short_identity() const {
    return net::to_hex(identity).substr(0, short_identity_digits);
}

People seated_people(const Seats& seats) {
    People people;
    for (const replica::Member& member : seats.roster().members) {
        people.push_back({seats.identity(member.seat), member.name, member.seat});
    }
    return people;
}

People known_people(const Seats& seats, const AccessControl& access_control) {
    People people = seated_people(seats);
    const std::size_t seated = people.size();
    for (const Admission& entry : access_control.entries()) {
        if (!seats.seat_of(entry.identity)) {
            people.push_back({.identity = entry.identity, .name = entry.name, .banned = entry.banned});
        }
    }
    std::reverse(people.begin() + static_cast<std::ptrdiff_t>(seated), people.end());
    return people;
}

Result<PersonMatch, Failure> find_person(std::span<const std::string> words, const People& eligible,
                                         std::string_view among, const People& known) {
    People matches;
    std::ranges::copy_if(eligible, std::back_inserter(matches),
                         [&](const Person& one) { return words_that_fit(one, words) > 0; });
    if (matches.empty()) {
        return cannot_run(fmt::format("\"{}\" is nobody who {}", document::excerpt(words.front()), among));
    }
    const std::size_t used = words_that_fit(matches.front(), words);
    if (matches.size() == 1) {
        std::ranges::copy_if(known, std::back_inserter(matches),
                             [&](const Person& one) { return words_that_fit(one, words) > used; });
    }
    if (matches.size() == 1) {
        return PersonMatch{matches.front(), words.subspan(used)};
    }
    std::string choices;
    for (const Person& one : matches) {
        choices += fmt::format("\n  {}{}{}, named {}", identity_prefix, one.short_identity(),
                               one.seat ? fmt::format(" in seat {}", index_of(*one.seat)) : "",
                               document::in_quotes(one.name));
    }
    return cannot_run(fmt::format("\"{}\" could be any of these; say which as seat:NUMBER or id:DIGITS:{}",
                                  document::excerpt(words.front()), choices));
}

} // namespace skerry::host::admin
