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

/// The one whom `who` means, as a seat's number, the start of an identity or a name. Anyone may take any
/// name, so a name never stands for a seat or an identity, and one that is shared means nobody.
/// `among` says who the people are, for the error.
Result<Person, Failure> find_person(const People& people, const std::string& who, std::string_view among);

} // namespace skerry::host::admin
