#include "server/relay_server/address_guard.hpp"

#include "shared/net/secure/crypto.hpp"
#include "shared/relay/proofs.hpp"

namespace skerry::relay_server {
namespace {

constexpr std::chrono::seconds cookie_period{10};

} // namespace

// The burst lets a roomful of friends behind one router call at once.
AddressGuard::AddressGuard() : allowances_(std::size_t{1} << 16U, core::per_second(5, 64)) {
    net::fill_randomly(key_);
}

relay::Tag AddressGuard::cookie_for(const net::Address& sender, relay::Token token, core::Time now) const {
    // The period's number takes the cookie's own place in the message that is hashed.
    relay::Challenge challenge{.seen = sender};
    std::ranges::copy(little_endian(static_cast<std::uint32_t>(now.time_since_epoch() / cookie_period)),
                      challenge.cookie.begin());
    return relay::keyed_hash(key_, relay::Encoded({token, challenge}).bytes());
}

bool AddressGuard::is_good(const relay::Tag& cookie, const net::Address& sender, relay::Token token,
                           core::Time now) const {
    return relay::same_tag(cookie, cookie_for(sender, token, now)) ||
           relay::same_tag(cookie, cookie_for(sender, token, now - cookie_period));
}

bool AddressGuard::allows_request(const net::Address& sender, core::Time now) {
    const relay::Tag hash = relay::keyed_hash(key_, sender.ip.subscriber().bytes());
    return allowances_[std::size_t{hash[0]} * 256 + hash[1]].allows(now);
}

} // namespace skerry::relay_server
