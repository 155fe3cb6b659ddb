#include "tests/fuzz/targets/target.hpp"
#include "tests/relay/virtual_network.hpp"

// The input is datagrams for a relay that has one host and one friend, or for those two. Each begins with a
// byte that says how it is delivered, since a fuzzer could never guess a token, a cookie or a signature.

namespace skerry::fuzz {
namespace {

/// The lowest two bits of that byte choose the sender, and these are the rest.
enum RelayDelivery : std::uint8_t {
    from_the_relay = 4,
    with_session_token = 8,
    with_host_token = 16,
    with_proofs = 32,
    to_the_real_room = 64,
    after_a_wait = 128,
};

struct RelayTrial : test::VirtualNetwork {
    relay_server::Limits limits{.hosts = 3,
                                .hosts_per_address = 2,
                                .sessions = 4,
                                .sessions_per_host = 3,
                                .sessions_per_address = 2,
                                .session_mbit = 1,
                                .idle_seconds = 15};
    /// This sender is never given a good cookie.
    net::Address unproven = test::place(66);
    net::Address proven = test::place(67);
    relay::Token host_token{};

    RelayTrial() {
        restart(limits);
        add_host(test::place(10));
        add_friend(test::place(20));
        host_token = last<relay::Registered>().token;
    }

    void add_proofs(relay::Message& message, const net::Address& sender) {
        const relay::Tag cookie = cookie_for(sender, message.token);
        if (auto* const request = std::get_if<relay::Register>(&message.body)) {
            *request =
                relay::signed_registration(test::server_key(request->server[0]), message.token, cookie);
        } else if (auto* const dial = std::get_if<relay::Dial>(&message.body)) {
            dial->cookie = cookie;
            dial->proofs[0] = relay::proof_of(test::invite_secret, message.token, sender);
        }
    }

    Bytes improved(relay::Message message, unsigned how, const net::Address& sender) {
        if ((how & (with_session_token | with_host_token)) != 0) {
            message.token = (how & with_host_token) != 0 ? host_token : friends.front()->session();
        }
        if ((how & with_proofs) != 0 && sender != unproven) {
            add_proofs(message, sender);
        }
        std::visit(
            [&]([[maybe_unused]] auto& body) {
                if constexpr (requires { body.room; }) {
                    body.room = (how & to_the_real_room) != 0 ? test::room_name(1) : body.room;
                }
            },
            message.body);
        return test::encoded(message);
    }

    bool take(unsigned how, ByteView raw) {
        const net::Address end =
            std::array{hosts.front().address, friends.front().address, proven, unproven}[how % 4];
        const std::optional<relay::Message> message = relay::decode(raw);
        if (message && message->version == relay::protocol_version) {
            const Bytes again = test::encoded(*message);
            SKERRY_ASSERT(again.size() <= raw.size() && std::ranges::equal(again, raw.first(again.size())));
        }
        const Bytes datagram = message ? improved(*message, how, end) : Bytes(raw.begin(), raw.end());
        if ((how & from_the_relay) != 0) {
            post(relay_address, end, datagram);
        } else {
            const std::vector<Datagram> results = ask(end, datagram);
            for (const Datagram& result : results) {
                SKERRY_ASSERT(end == unproven ? results.size() == 1 && result.to == unproven &&
                                                    result.bytes.size() <= datagram.size()
                                              : result.to != unproven);
            }
        }
        step(Milliseconds{(how & after_a_wait) != 0 ? 8000 : 0});
        SKERRY_ASSERT(std::cmp_less_equal(server->totals().hosts, limits.hosts) &&
                      std::cmp_less_equal(server->totals().sessions, limits.sessions));
        return message.has_value();
    }

    /// Whatever was sent, the relay forgets it, and the two ends find each other again.
    void recover() {
        friends.front()->refresh(now);
        step(Milliseconds{20'000});
        friends.front()->refresh(now);
        step(Milliseconds{2000});
        SKERRY_ASSERT(talk(hosts.front(), friends.front()));
        SKERRY_ASSERT(server->totals().hosts == 1 && server->totals().sessions == 1);
    }
};

bool run_relay(ByteView input) {
    RelayTrial trial;
    bool accepted = true;
    for (const ByteView piece : pieces_of(input)) {
        accepted = !piece.empty() && trial.take(piece[0], piece.subspan(1)) && accepted;
    }
    trial.recover();
    return accepted;
}

std::vector<Bytes> relay_seeds() {
    std::vector<Bytes> seeds;
    for (const int how : {3, with_host_token | with_proofs | to_the_real_room, 1 | with_session_token,
                          2 | with_proofs | to_the_real_room, from_the_relay | with_host_token,
                          1 | from_the_relay | with_session_token | after_a_wait}) {
        std::vector<Bytes> pieces = test::one_of_each_kind(relay::Token{7});
        for (Bytes& piece : pieces) {
            piece.insert(piece.begin(), static_cast<std::uint8_t>(how));
        }
        seeds.push_back(joined(pieces));
    }
    return seeds;
}

} // namespace

const Target relay_target{"relay", run_relay, relay_seeds};

} // namespace skerry::fuzz
