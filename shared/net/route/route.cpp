#include "shared/net/route/route.hpp"

#include "shared/net/secure/crypto.hpp"

#include <sodium.h>

#include <bit>

namespace skerry::net {

RouteCookies::RouteCookies() {
    static_assert(sizeof(key_) == crypto_shorthash_KEYBYTES);
    fill_randomly(key_);
}

std::uint64_t RouteCookies::cookie_for(const Route& route, core::Time now, std::uint16_t salt) const {
    struct Input {
        Ip::V6 remote;
        Ip::V6 local;
        relay::Token session;
        std::uint16_t port;
        std::uint16_t salt;
        std::uint32_t epoch;
    };
    static_assert(std::has_unique_object_representations_v<Input>);
    const auto input = std::bit_cast<std::array<std::uint8_t, sizeof(Input)>>(
        Input{route.remote.ip.bytes(), route.local.bytes(), route.session.value_or(relay::Token{}),
              route.remote.port, salt, static_cast<std::uint32_t>(now.time_since_epoch() / period)});
    std::array<std::uint8_t, crypto_shorthash_BYTES> hash{};
    crypto_shorthash(hash.data(), input.data(), input.size(), key_.data());
    return std::bit_cast<std::uint64_t>(hash);
}

} // namespace skerry::net
