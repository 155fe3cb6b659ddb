#include "server/host/admin/person.hpp"

#include "server/content/document/value.hpp"
#include "server/host/number.hpp"
#include "shared/net/crypto.hpp"
#include "shared/net/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>

namespace skerry::host::admin {
namespace {

constexpr std::size_t short_identity_digits = 16;
constexpr std::size_t min_identity_digits = 8;
constexpr std::string_view seat_prefix = "seat:";
constexpr std::string_view identity_prefix = "id:";

std::string ascii_lower(std::string text) {
    std::ranges::transform(text, text.begin(), [](char c) {
        return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    });
    return text;
}

bool is_seat_of(const Person& one, std::string_view digits) {
    std::size_t number = 0;
    return one.seat && digits.size() <= 2 && read_number(digits, number) && index_of(*one.seat) == number;
}

bool is_identity_of(const Person& one, std::string_view digits) {
    return digits.size() >= min_identity_digits && net::to_hex(one.identity).starts_with(digits);
}

/// How many of the words name this person; 0 if they do not.
std::size_t words_that_fit(const Person& one, std::span<const std::string> words) {
    const std::string first = ascii_lower(words.front());
    if (first.starts_with(seat_prefix)) {
        return is_seat_of(one, first.substr(seat_prefix.size())) ? 1 : 0;
    }
    if (first.starts_with(identity_prefix)) {
        return is_identity_of(one, first.substr(identity_prefix.size())) ? 1 : 0;
    }
    const std::string name = ascii_lower(one.name);
    std::string typed;
    for (std::size_t count = 1; count <= std::min(words.size(), net::max_name_length); ++count) {
        typed += words[count - 1] + " ";
        if (ascii_lower(net::plain_text(typed, typed.size())) == name) {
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

People known_people(const Seats& seats, const Admissions& admissions) {
    People people = seated_people(seats);
    const std::size_t seated = people.size();
    for (const Admission& entry : admissions.entries()) {
        if (!seats.seat_of(entry.identity)) {
            people.push_back({.identity = entry.identity, .name = entry.name, .banned = entry.banned});
        }
    }
    std::reverse(people.begin() + static_cast<std::ptrdiff_t>(seated), people.end());
    return people;
}

Result<Meant, Failure> find_person(std::span<const std::string> words, const People& eligible,
                                   std::string_view among, const People& known) {
    People meant;
    std::ranges::copy_if(eligible, std::back_inserter(meant),
                         [&](const Person& one) { return words_that_fit(one, words) > 0; });
    if (meant.empty()) {
        return cannot_run(fmt::format("\"{}\" is nobody who {}", content::excerpt(words.front()), among));
    }
    const std::size_t used = words_that_fit(meant.front(), words);
    if (meant.size() == 1) {
        std::ranges::copy_if(known, std::back_inserter(meant),
                             [&](const Person& one) { return words_that_fit(one, words) > used; });
    }
    if (meant.size() == 1) {
        return Meant{meant.front(), words.subspan(used)};
    }
    std::string choices;
    for (const Person& one : meant) {
        choices += fmt::format("\n  {}{}{}, named {}", identity_prefix, one.short_identity(),
                               one.seat ? fmt::format(" in seat {}", index_of(*one.seat)) : "",
                               content::in_quotes(one.name));
    }
    return cannot_run(fmt::format("\"{}\" could be any of these; say which as seat:NUMBER or id:DIGITS:{}",
                                  content::excerpt(words.front()), choices));
}

} // namespace skerry::host::admin
