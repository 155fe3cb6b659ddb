#pragma once

#include "shared/net/invite.hpp"
#include "shared/net/secure/identity.hpp"
#include "shared/relay/attempts.hpp"

#include <variant>
#include <vector>

namespace skerry::relay {

struct Challenge;
struct Knock;
struct Message;

/// A host's end of a relay: it keeps the host registered, and lets in the friends who prove a secret.
///
/// It has no socket or clock. It holds nothing for each friend, and recovers by itself when the relay
/// restarts or the host's address changes, with the same session tokens as before.
class Registration {
public:
    /// An introduction comes again each time that its friend calls.
    using Event = std::variant<std::monostate, Forwarded, Introduction>;

    /// `addresses` are those of one relay, the preferred first. The first that answers is used.
    Registration(std::vector<Address> addresses, const net::Identity& server, Send send);

    /// Sets the secrets that admit a friend: the current one, followed by the retired ones. Open sessions
    /// stay.
    void set_secrets(std::span<const net::Secret> secrets);

    /// Sends whatever is due. Call it every 100 ms or more often.
    void update(Time now);
    /// Takes a datagram that starts with the marker, from anyone.
    Event receive(const Address& from, ByteView datagram, Time now);
    /// Sends up to `max_payload` bytes to a session's friend.
    void forward(Token session, ByteView payload) const;
    /// Tells the relay that the host is stopping. A later `update` registers again.
    void leave();

    Status status() const { return status_; }
    const Address& relay_address() const { return addresses_[current_]; }
    /// Returns the host's own address, as the relay last saw it.
    const std::optional<Address>& seen_address() const { return seen_; }

private:
    void take_challenge(const Challenge& challenge, std::size_t sender, Time now);
    void take_outcome(const Message& message, Time now);
    Event answer(const Knock& knock, const Address& from, Time now);

    std::vector<Address> addresses_;
    std::size_t current_ = 0;
    net::Identity server_;
    net::Fingerprint room_;
    Send send_;
    Token token_;
    std::vector<net::Secret> secrets_;
    Attempts attempts_;
    Status status_ = Status::trying;
    std::optional<Address> seen_;
    core::RateLimit knocks_ = core::per_second(max_knocks_per_second, max_knocks_per_second);
    core::RateLimit early_renewals_ = core::per_second(1, 1);
};

} // namespace skerry::relay
