#pragma once

#include "shared/net/invite.hpp"
#include "shared/relay/attempts.hpp"

#include <variant>
#include <vector>

namespace skerry::relay {

struct Challenge;

/// A friend's end of a relay: it opens a session with one host, and learns that host's address.
///
/// It has no socket or clock. The relay forgets a session in which either direction has been idle for 15 s or
/// more. After that, a restart of the relay or a change of the friend's address, the next `forward` is lost
/// and makes the call open the session again under the same token.
class Call {
public:
    /// An introduction comes each time that the session is opened or refreshed.
    using Event = std::variant<std::monostate, Forwarded, Introduction>;

    /// It proves one secret or two: the newest that the host has sent, and the invite's own.
    Call(const Address& relay, const net::Fingerprint& server, std::vector<net::Secret> secrets, Send send);

    void set_secrets(std::vector<net::Secret> secrets);

    /// Sends whatever is due. Call it every 100 ms or more often.
    void update(Time now);
    /// Takes a datagram that starts with the marker, from anyone.
    Event receive(const Address& from, ByteView datagram, Time now);
    /// Sends up to `max_payload` bytes to the host.
    void forward(ByteView payload) const;
    /// Calls again, so that both ends are introduced afresh, or so that `status` says why the session is
    /// silent. Forwarding goes on meanwhile.
    void refresh(Time now);
    /// Frees the session's place on the relay.
    void leave();

    Status status() const { return status_; }
    Token session() const { return session_; }
    const Address& relay_address() const { return relay_; }

private:
    void dial(const Challenge& challenge, Time now);

    Address relay_;
    net::Fingerprint room_;
    std::vector<net::Secret> secrets_;
    Send send_;
    Token session_;
    Attempts attempts_;
    Status status_ = Status::trying;
    std::optional<Time> last_cookie_;
};

} // namespace skerry::relay
