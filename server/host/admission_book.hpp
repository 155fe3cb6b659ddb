#pragma once

#include "shared/core/result.hpp"
#include "shared/net/identity.hpp"
#include "shared/net/invite.hpp"

#include <string>
#include <vector>

// The state directory's `admissions` file:
//
//   skerry-admissions-1
//   retired SECRET                   newest first
//   admitted IDENTITY SECRET NAME    least recently seen first
//   banned IDENTITY SECRET NAME

namespace skerry::host {

/// An identity that has had a seat.
struct Admission {
    net::PublicKey identity{};
    net::Secret secret; ///< Of the invite that it last came with.
    std::string name;   ///< Plain text.
    bool banned = false;

    bool operator==(const Admission&) const = default;
};

struct AdmissionBook {
    std::vector<net::Secret> retired;
    std::vector<Admission> entries;

    /// The error says which line is at fault.
    static Result<AdmissionBook> parse(const std::string& text);
    std::string text() const;
};

/// All that decides who gets in, and all that they know the server by.
struct Access {
    net::Secret secret;
    AdmissionBook book;
    net::Identity::Seed server_key{};
};

} // namespace skerry::host
