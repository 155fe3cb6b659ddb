#pragma once

#include "shared/net/protocol.hpp"

#include <array>
#include <string>
#include <string_view>

// Small wrappers around libsodium, so that their users need not include it.

namespace skerry::net {

/// Initialises libsodium. It is safe to call from any thread, any number of times.
void start_sodium();

void fill_randomly(std::span<std::uint8_t> bytes);

/// Hashes with BLAKE2b to 16 bytes.
std::array<std::uint8_t, 16> short_hash(ByteView bytes);

std::string to_hex(ByteView bytes);
/// Returns false unless the text has exactly enough hexadecimal digits to fill `bytes`.
bool from_hex(std::string_view text, std::span<std::uint8_t> bytes);

} // namespace skerry::net
