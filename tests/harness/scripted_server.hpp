#pragma once

#include "shared/net/secure/handshake.hpp"
#include "shared/net/transport.hpp"

#include <vector>

namespace skerry::test {

/// Admits one client at a time with the secret, and then sends only what a test tells it to.
struct ScriptedServer {
    net::Endpoint endpoint() const { return {"127.0.0.1", transport.local_address().port}; }
    /// Returns an invite with no fingerprint, as protocol 1 made them.
    net::Invite old_invite() const { return {{endpoint()}, secret}; }
    net::Invite invite() const { return {{endpoint()}, secret, net::Fingerprint::of(identity.public_key())}; }

    void service(net::Time now = {});
    void say(net::Channel channel, ByteView message);
    /// Takes a new secret, forgets the old, and tells the client.
    void rotate();

    net::Transport transport = std::move(*net::Transport::listen({{127, 0, 0, 1}, 0}));
    net::Secret secret = net::Secret::random();
    net::Identity identity = net::Identity::fresh();
    int refusals_to_forge = 0; ///< This many Hellos are answered with a forged, unsealed refusal.

    net::PeerId peer{};
    std::optional<net::ServerHandshake> handshake;
    std::optional<net::ServerHandshake::Proven> proven;
    int hellos = 0;
    int proofs = 0; ///< Counts both valid and invalid proofs.
    int admissions = 0;
    std::vector<Bytes> heard;

private:
    void receive(const net::TransportEvent& event);
};

} // namespace skerry::test
