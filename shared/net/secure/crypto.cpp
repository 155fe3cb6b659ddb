#include "shared/net/secure/crypto.hpp"

#include "shared/core/errors.hpp"

#include <sodium.h>

namespace skerry::net {

void start_sodium() {
    static const bool started = sodium_init() >= 0;
    SKERRY_ASSERT(started);
}

void fill_randomly(std::span<std::uint8_t> bytes) {
    start_sodium();
    randombytes_buf(bytes.data(), bytes.size());
}

std::array<std::uint8_t, 16> short_hash(ByteView bytes) {
    start_sodium();
    std::array<std::uint8_t, 16> hash{};
    crypto_generichash(hash.data(), hash.size(), bytes.data(), bytes.size(), nullptr, 0);
    return hash;
}

std::string to_hex(ByteView bytes) {
    std::string text(2 * bytes.size() + 1, '\0');
    sodium_bin2hex(text.data(), text.size(), bytes.data(), bytes.size());
    text.pop_back();
    return text;
}

bool from_hex(std::string_view text, std::span<std::uint8_t> bytes) {
    return text.size() == 2 * bytes.size() && sodium_hex2bin(bytes.data(), bytes.size(), text.data(),
                                                             text.size(), nullptr, nullptr, nullptr) == 0;
}

} // namespace skerry::net
