#pragma once

#include "server/host/access/access_list.hpp"
#include "server/host/session/seats.hpp"
#include "shared/core/program.hpp"

namespace skerry::host::admin {

/// A player who is seated, or who has been admitted before.
struct Person {
    net::PublicKey identity{};
    std::string name;
    std::optional<Seat> seat;
    bool banned = false;

    /// Returns enough digits of the identity to tell it from any other.
    std::string short_identity() const;
};

using People = std::vector<Person>;

/// Lists the seated players, in the order of their seats.
People seated_people(const Seats& seats);
/// Lists the seated players, and then the others, most recently seen first.
People known_people(const Seats& seats, const AccessControl& access_control);

/// The person whom a command's first words name, and the words that are left.
struct PersonMatch {
    Person person;
    std::span<const std::string> rest;
};

/// Reads WHO as a seat's number, the start of an identity, or a name, which may run over several words.
/// Anyone may take any name, so words that could mean two people are an error. `seat:N` and `id:HEX` are
/// never names.
///
/// It chooses among `eligible`, whom `among` describes in the error. One of the `known` makes the words
/// ambiguous only by fitting more of them, since the host may not know that this person has left.
Result<PersonMatch, Failure> find_person(std::span<const std::string> words, const People& eligible,
                                         std::string_view among, const People& known);

} // namespace skerry::host::admin
