#include "server/host/admin/person.hpp"

#include "server/content/document/value.hpp"
#include "server/host/number.hpp"
#include "shared/net/crypto.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>

namespace skerry::host::admin {
namespace {

constexpr std::size_t short_identity_digits = 16;
constexpr std::size_t min_identity_digits = 8;

People those_who(const People& people, const std::function<bool(const Person&)>& fits) {
    People found;
    std::ranges::copy_if(people, std::back_inserter(found), fits);
    return found;
}

People those_meant(const People& people, const std::string& who) {
    std::size_t number = 0;
    const bool could_be_a_seat = who.size() <= 2 && read_number(who, number);
    if (People by_seat = those_who(
            people,
            [&](const Person& one) { return could_be_a_seat && one.seat && index_of(*one.seat) == number; });
        !by_seat.empty()) {
        return by_seat;
    }
    const People by_identity = those_who(people, [&](const Person& one) {
        return who.size() >= min_identity_digits && net::to_hex(one.identity).starts_with(who);
    });
    return by_identity.empty() ? those_who(people, [&](const Person& one) { return one.name == who; })
                               : by_identity;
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

Result<Person, Failure> find_person(const People& people, const std::string& who, std::string_view among) {
    const People meant = those_meant(people, who);
    if (meant.size() == 1) {
        return meant.front();
    }
    if (meant.empty()) {
        return cannot_run(fmt::format("\"{}\" is nobody who {}", content::excerpt(who), among));
    }
    std::string choices;
    for (const Person& one : meant) {
        choices +=
            "\n  " + one.short_identity() + (one.seat ? fmt::format(" in seat {}", index_of(*one.seat)) : "");
    }
    return cannot_run(fmt::format("\"{}\" could be any of these; give a seat or an identity:{}",
                                  content::excerpt(who), choices));
}

} // namespace skerry::host::admin
