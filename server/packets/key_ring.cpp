#include "server/packets/key_ring.hpp"

#include "shared/net/crypto.hpp"

#include <sstream>
#include <string>

namespace skerry::packets {
namespace {

std::optional<net::SessionKeys> keys_in(const std::string& line) {
    std::istringstream words(line);
    const auto next = [&words] {
        std::string word;
        words >> word;
        return word;
    };
    net::SessionKeys keys;
    const bool whole = next() == "SKERRY_KEYS_1" && net::from_hex(next(), keys.client_ephemeral) &&
                       net::from_hex(next(), keys.to_server) && net::from_hex(next(), keys.to_client);
    return whole ? std::optional(keys) : std::nullopt;
}

} // namespace

Result<KeyRing> parse_key_log(std::string_view text) {
    KeyRing ring;
    std::istringstream lines{std::string(text)};
    for (std::string line; std::getline(lines, line);) {
        if (const std::optional<net::SessionKeys> keys = keys_in(line)) {
            ring.emplace(keys->client_ephemeral, *keys);
        }
    }
    if (ring.empty()) {
        return Error{"the key log has no keys in it. The server or the client writes them while it runs with "
                     "--keylog FILE"};
    }
    return ring;
}

} // namespace skerry::packets
