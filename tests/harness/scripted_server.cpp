#include "tests/harness/scripted_server.hpp"

namespace skerry::test {

void ScriptedServer::service(net::Time now) {
    transport.service(now, [this](const net::TransportEvent& event) {
        if (event.kind == net::TransportEvent::Kind::connected) {
            peer = event.peer;
            handshake.reset();
            proven.reset();
        } else if (event.kind == net::TransportEvent::Kind::received && event.peer == peer) {
            receive(event);
        }
    });
}

void ScriptedServer::say(net::Channel channel, ByteView message) {
    transport.send(peer, channel, proven->seal.seal(channel, message));
}

void ScriptedServer::rotate() {
    secret = net::Secret::random();
    say(net::Channel::control, proven->rotations.seal(secret));
}

void ScriptedServer::receive(const net::TransportEvent& event) {
    if (proven) {
        heard.push_back(*proven->seal.open(event.channel, event.bytes));
    } else if (refusals_to_forge > 0) {
        --refusals_to_forge;
        transport.send(peer, net::Channel::control, net::encode_refusal({net::EndReason::banned}));
    } else if (!handshake) {
        ++hellos;
        handshake = *net::ServerHandshake::greet(event.bytes, identity);
        transport.send(peer, net::Channel::control, handshake->challenge());
    } else {
        ++proofs;
        const auto checked = handshake->check(event.bytes, {&secret, 1});
        if (!checked) {
            transport.send(peer, net::Channel::control, net::encode_refusal(checked.error()));
            return;
        }
        proven = *checked;
        ++admissions;
        transport.trust(peer);
        transport.allow_migration(peer, proven->keys);
        say(net::Channel::reliable, Bytes{1});
    }
}

} // namespace skerry::test
