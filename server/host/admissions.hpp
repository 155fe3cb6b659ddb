#pragma once

#include "server/host/admission_book.hpp"
#include "server/host/rate_limit.hpp"
#include "shared/net/ending.hpp"

#include <functional>
#include <span>

namespace skerry::host {

/// Who may come in: anyone with the current invite, and whoever has been admitted before with a retired one,
/// unless they are banned. Every change is in force at once. Storing it is the caller's job.
class Admissions {
public:
    /// Past this many one is forgotten, and needs the current invite. Bans do not count.
    static constexpr std::size_t max_admitted = 1024;
    /// A handshake tries every secret, so older ones are kept only while an identity still uses them.
    static constexpr std::size_t recent_secrets = 32;

    /// Says whether an identity has a seat, or holds one.
    using HasSeat = std::function<bool(const net::PublicKey&)>;

    Admissions(Access stored, HasSeat has_seat);

    const net::Secret& secret() const { return secrets_.front(); }
    /// The key with which the server proves who it is.
    const net::Identity& server_identity() const { return server_identity_; }
    /// The current one, and then the retired.
    std::span<const net::Secret> secrets() const { return secrets_; }
    std::span<const Admission> entries() const { return access_.book.entries; }

    /// For one who has proved one of the secrets.
    std::optional<net::Ending> refusal_of(const Admission& newcomer) const;
    bool is_banned(const net::PublicKey& identity) const;
    /// For one who has been given a seat.
    void admit(const Admission& newcomer);
    /// Makes new admissions due for storing, at a rate that a stream of new identities cannot raise.
    void keep_up(net::Time now);
    /// Makes them due now.
    void settle();

    /// Shuts newcomers out at once. `secret` changes only when the new one is stored, because a crash would
    /// otherwise strand whoever had been given it.
    void rotate();
    /// Rotates, and forgets every identity that has no seat and is not banned. Gives those, the latest first.
    std::vector<Admission> forget_absent();
    void ban(const net::PublicKey& identity, const std::string& name);
    void unban(const net::PublicKey& identity);

    /// All that there is to store, if any of it is due.
    std::optional<Access> take_due();
    /// Says which secret is on the disk.
    void note_stored(const net::Secret& stored);
    /// Takes over files that the host has put in place. Whoever has a seat can still come back to it, and
    /// with `keep_bans` the bans stand too.
    void take_over(Access found, bool keep_bans);

private:
    bool is_rotating() const { return access_.secret != secret(); }
    void make_room();
    void honour(const net::Secret& current);

    Access access_;
    HasSeat has_seat_;
    net::Identity server_identity_;
    std::vector<net::Secret> secrets_;
    bool has_newcomers_ = false;
    bool due_ = false;
    RateLimit write_limit_ = per_second(1, 4);
};

} // namespace skerry::host
