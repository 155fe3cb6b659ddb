#pragma once

#include "shared/net/wire.hpp"

#include <array>
#include <bitset>
#include <optional>

// A sealed message:  counter (4 bytes, little-endian) | ciphertext | tag (16 bytes)
// It is ChaCha20-Poly1305 (IETF) under the key of its direction, with no additional data.
// The nonce:         channel (1 byte) | 7 zero bytes | counter (4 bytes, little-endian)

namespace skerry::net {

using Key = std::array<std::uint8_t, 32>;

/// The counters that have been seen, of the last 1,024.
class ReplayWindow {
public:
    static constexpr std::size_t size = 1024;

    bool is_fresh(std::uint32_t counter) const;
    void mark(std::uint32_t counter);

    std::uint64_t marked() const { return marked_; }
    /// One more than the highest counter marked.
    std::uint64_t next() const { return next_; }

private:
    std::bitset<size> seen_; ///< Bit 0 is the highest counter.
    std::uint64_t next_ = 0;
    std::uint64_t marked_ = 0;
};

/// One end's sealing and opening of messages.
class Seal {
public:
    Seal(const Key& sending, const Key& receiving) : sending_(sending), receiving_(receiving) {}

    /// Empty once the channel's counters are used up: a nonce is never used twice.
    Bytes seal(Channel channel, ByteView plaintext);
    /// Absent if the message is forged, damaged, replayed, too old or from another channel.
    std::optional<Bytes> open(Channel channel, ByteView sealed);

    const ReplayWindow& window(Channel channel) const;

private:
    Key sending_;
    Key receiving_;
    std::array<std::uint64_t, channel_count> sent_{};
    std::array<ReplayWindow, channel_count> windows_;
};

/// What a handshake agrees on.
struct SessionKeys {
    Key client_ephemeral{}; ///< As in the Hello, which is how a packet capture finds its keys.
    Key to_server{};
    Key to_client{};
};

} // namespace skerry::net
