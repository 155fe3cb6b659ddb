#pragma once

#include "shared/core/clock.hpp"
#include "shared/core/errors.hpp"
#include "shared/net/connection_end.hpp"
#include "shared/net/invite.hpp"
#include "shared/net/secure/identity.hpp"

#include <functional>

namespace skerry::host {

/// An identity that has had a seat.
struct Admission {
    net::PublicKey identity{};
    net::Secret secret; ///< The secret of the invite that it last joined with.
    std::string name;   ///< The name has been cleaned to plain text.
    bool banned = false;

    bool operator==(const Admission&) const = default;
};

/// The contents of the state directory's `admissions` file:
///
///   skerry-admissions-1
///   retired SECRET                   newest first
///   admitted IDENTITY SECRET NAME    least recently seen first
///   banned IDENTITY SECRET NAME
struct AccessList {
    std::vector<net::Secret> retired;
    std::vector<Admission> entries;

    /// The error says which line is at fault.
    static Result<AccessList> parse(const std::string& text);
    std::string text() const;
};

/// All that decides who may join, and the key by which players recognise the server.
struct Access {
    net::Secret secret;
    AccessList list;
    net::Identity::Seed server_key{};
};

/// Decides who may join. The current invite admits anyone, and a retired invite admits only identities that
/// were admitted before. A ban overrules both. Every change is in force at once, and the caller stores it.
class AccessControl {
public:
    /// Past this many identities, one is forgotten and needs the current invite again. Bans do not count.
    static constexpr std::size_t max_admitted = 1024;
    /// A handshake tries every secret, so older ones are kept only while an identity still uses them.
    static constexpr std::size_t recent_secrets = 32;

    /// Says whether an identity has a seat, or holds one.
    using HasSeat = std::function<bool(const net::PublicKey&)>;

    AccessControl(Access stored, HasSeat has_seat);

    const net::Secret& secret() const { return secrets_.front(); }
    /// Returns the key with which the server proves who it is.
    const net::Identity& server_identity() const { return server_identity_; }
    /// Returns the current secret, followed by the retired ones.
    std::span<const net::Secret> secrets() const { return secrets_; }
    std::span<const Admission> entries() const { return access_.list.entries; }

    /// Returns the reason to refuse a peer that has proved one of the secrets, if there is a reason.
    std::optional<net::ConnectionEnd> refusal_of(const Admission& newcomer) const;
    bool is_banned(const net::PublicKey& identity) const;
    /// Remembers a peer that has been given a seat.
    void admit(const Admission& newcomer);
    /// Marks new admissions for storing, at a rate that a stream of new identities cannot raise.
    void update(core::Time now);
    /// Marks new admissions for storing now.
    void mark_for_storing();

    /// Retires the invite, which shuts newcomers out at once. `secret` changes only when the new secret is
    /// stored, because a crash would otherwise strand whoever had been given it.
    void rotate();
    /// Rotates, and forgets every unseated identity that is not banned. Returns those, the latest first.
    std::vector<Admission> forget_absent();
    void ban(const net::PublicKey& identity, const std::string& name);
    void unban(const net::PublicKey& identity);

    /// Returns everything to be stored, if any of it has been marked for storing.
    std::optional<Access> take_due();
    /// Tells this object which secret is now on the disk.
    void note_stored(const net::Secret& stored);
    /// Adopts files that the host has put in the state directory. Seated players can still come back to their
    /// seats, and with `keep_bans` the bans stand too.
    void adopt(Access found, bool keep_bans);

private:
    bool is_rotating() const { return access_.secret != secret(); }
    void make_room();
    void accept_secrets(const net::Secret& current);

    Access access_;
    HasSeat has_seat_;
    net::Identity server_identity_;
    std::vector<net::Secret> secrets_;
    bool has_newcomers_ = false;
    bool due_ = false;
    core::RateLimit write_limit_ = core::per_second(1, 4);
};

} // namespace skerry::host
