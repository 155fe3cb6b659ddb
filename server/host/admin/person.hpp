#pragma once

#include "server/host/admissions.hpp"
#include "server/host/failure.hpp"
#include "server/host/seats.hpp"

namespace skerry::host::admin {

/// Someone whom the server knows.
struct Person {
    net::PublicKey identity{};
    std::string name;
    std::optional<Seat> seat;
    bool banned = false;

    /// Enough of the identity to tell it from any other.
    std::string short_identity() const;
};

using People = std::vector<Person>;

/// By seat.
People seated_people(const Seats& seats);
/// The seated, and then the rest, most recently seen first.
People known_people(const Seats& seats, const Admissions& admissions);

/// Whom a command's first words mean, and the words that are left.
struct Meant {
    Person person;
    std::span<const std::string> rest;
};

/// Reads WHO as a seat's number, the start of an identity, or a name, which may run over several words.
/// Anyone may take any name, so words that could mean two people mean nobody. `seat:N` and `id:HEX` are never
/// names.
///
/// It chooses among `eligible`, who are described by `among`. The `known` count only where one of them fits
/// more of the words, since the host may not know that they have left.
Result<Meant, Failure> find_person(std::span<const std::string> words, const People& eligible,
                                   std::string_view among, const People& known);

} // namespace skerry::host::admin
