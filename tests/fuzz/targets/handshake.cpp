#include "shared/net/secure/handshake.hpp"
#include "shared/net/enet/command_filter.hpp"
#include "shared/net/enet/syn_cookies.hpp"
#include "shared/net/secure/control_messages.hpp"
#include "shared/text/text.hpp"
#include "tests/fuzz/targets/target.hpp"
#include "tests/harness/raw_enet.hpp"

// The input is one message, or one datagram, from a stranger or from a server that is not yet trusted. It is
// given to each step of the handshake. It is also sealed with a real exchange's keys, as a friend's broken
// client would seal its proof.

namespace skerry::fuzz {
namespace {

struct Exchange {
    net::Secret secret;
    net::Identity identity{net::Identity::Seed{}};
    net::Identity server_identity{net::Identity::Seed{1}};
    net::ClientHandshake client;
    net::ServerHandshake server = *net::ServerHandshake::greet(client.hello(), server_identity);
    net::ClientHandshake::Answer answer = *client.answer(server.challenge(), secret, identity, "Åsa");
};

const Exchange& real_exchange() {
    static const Exchange exchange;
    return exchange;
}

/// Checks that whatever the filter leaves of a datagram is itself a datagram, all of which passes.
bool passes_the_filter(ByteView input) {
    Bytes bytes(input.begin(), input.end());
    std::optional<net::EnetDatagram> datagram = net::EnetDatagram::parse(bytes);
    if (!datagram) {
        return false;
    }
    std::array<ENetChannel, net::channel_count> channels{};
    for (ENetChannel& channel : channels) {
        enet_list_clear(&channel.incomingReliableCommands);
    }
    const ENetPeer peer{.channels = channels.data(), .channelCount = channels.size()};
    net::CommandFilter filter;
    filter.set_limits(net::client_limits);
    static const net::SynCookies cookies;
    const auto passes = [&](const net::EnetCommand& command) {
        return filter.passes(command, peer) && !cookies.is_returned_by(command, {}, {});
    };
    bytes.resize(datagram->keep_only(passes));
    datagram = net::EnetDatagram::parse(bytes);
    SKERRY_ASSERT(datagram ? std::ranges::all_of(datagram->commands(), passes)
                           : bytes.size() <= sizeof(ENetProtocolHeader));
    return datagram.has_value();
}

bool proves_when_sealed(ByteView input) {
    const Exchange& real = real_exchange();
    const std::span secrets(&real.secret, 1);
    SKERRY_ASSERT(!real.server.check(input, secrets));

    net::Seal seal(real.answer.keys.to_server, real.answer.keys.to_client);
    const auto proven = real.server.check(seal.seal(net::Channel::control, input), secrets);
    SKERRY_ASSERT(!proven || proven->identity == real.identity.public_key());
    SKERRY_ASSERT(!proven || proven->name == text::plain_name(proven->name));
    return static_cast<bool>(proven);
}

bool is_refusal(ByteView input) {
    const std::optional<net::ConnectionEnd> refusal = net::decode_refusal(input);
    SKERRY_ASSERT(!refusal || refusal->detail == text::plain_text(refusal->detail, refusal->detail.size()));
    return refusal && !refusal->message().empty();
}

bool run_handshake(ByteView input) {
    const Exchange& real = real_exchange();
    SKERRY_ASSERT(net::decode_rotation(input) || !net::RotationSeal(real.answer.rotations).open(input));
    const std::array taken{static_cast<bool>(net::ServerHandshake::greet(input, real.server_identity)),
                           real.client.answer(input, real.secret, real.identity, "").has_value(),
                           proves_when_sealed(input),
                           is_refusal(input),
                           net::decode_rotation(input).has_value(),
                           net::is_goodbye(input),
                           passes_the_filter(input)};
    return std::ranges::count(taken, true) > 0;
}

std::vector<Bytes> handshake_seeds() {
    const Exchange& real = real_exchange();
    net::Seal as_server(real.answer.keys.to_client, real.answer.keys.to_server);
    const Bytes ping_and_reliable{0x80, 0, 0, 1, 0x85, 0xff, 0, 1, 0x86, 0, 0, 1, 0, 2, 'h', 'i'};
    return {real.client.hello(),
            real.server.challenge(),
            *as_server.open(net::Channel::control, real.answer.proof),
            net::encode_refusal({net::EndReason::version, "på väg"}),
            net::RotationSeal(real.answer.rotations).seal(real.secret),
            net::encode_goodbye(),
            ping_and_reliable,
            test::RawDatagram(0).fragment(net::Channel::reliable, 1, {2, 1, 1173, 1172}, Bytes{7}).bytes};
}

} // namespace

const Target handshake_target{"handshake", run_handshake, handshake_seeds};

} // namespace skerry::fuzz
