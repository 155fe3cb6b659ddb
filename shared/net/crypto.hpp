#pragma once

#include "shared/net/wire.hpp"

#include <array>
#include <string>
#include <string_view>

// The small services of libsodium that several files need.

namespace skerry::net {

/// Call it before using libsodium. Any thread may, any number of times.
void start_sodium();

void fill_randomly(std::span<std::uint8_t> bytes);

/// BLAKE2b, with 16 bytes of output.
std::array<std::uint8_t, 16> short_hash(ByteView bytes);

std::string to_hex(ByteView bytes);
/// False unless the text is exactly the digits that fill `bytes`.
bool from_hex(std::string_view text, std::span<std::uint8_t> bytes);

constexpr std::array<std::uint8_t, 4> little_endian(std::uint32_t value) {
    return {static_cast<std::uint8_t>(value), static_cast<std::uint8_t>(value >> 8U),
            static_cast<std::uint8_t>(value >> 16U), static_cast<std::uint8_t>(value >> 24U)};
}

} // namespace skerry::net
