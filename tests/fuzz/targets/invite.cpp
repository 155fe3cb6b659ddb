#include "shared/net/invite.hpp"
#include "tests/fuzz/targets/target.hpp"

// The input is pasted text.

namespace skerry::fuzz {
namespace {

bool run_invite(ByteView input) {
    const Result<net::Invite> invite = net::parse_invite(text_in(input));
    if (!invite) {
        SKERRY_ASSERT(!invite.error().message.empty());
        return false;
    }
    SKERRY_ASSERT(!invite->endpoints.empty() && invite->endpoints.size() <= net::max_invite_endpoints);
    SKERRY_ASSERT(*net::parse_invite(invite->text()) == *invite);
    for (const net::Endpoint& endpoint : invite->endpoints) {
        const std::optional<net::Address> address = net::numeric_address(endpoint);
        SKERRY_ASSERT(!address || address->port == endpoint.port);
    }
    return true;
}

std::vector<Bytes> invite_seeds() {
    const net::Secret secret{{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 255}};
    const net::Invite one{{{"127.0.0.1", 7440}}, secret};
    const net::Invite several{
        {{"skerry.example", 1}, {"192.0.2.7", 65535}, {"localhost", 7440}}, secret, net::Fingerprint::of({})};
    const net::Invite relayed{
        {{"2001:db8::1", 7440}, {"::1", 1}}, secret, several.server, net::Endpoint{"::2", 2}};
    return {bytes_of(one.text()), bytes_of(relayed.text()),
            bytes_of("join \"" + several.text() + "&key2=later\".\r\n")};
}

} // namespace

const Target invite_target{"invite", run_invite, invite_seeds};

} // namespace skerry::fuzz
