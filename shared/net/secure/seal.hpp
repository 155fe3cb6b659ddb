#pragma once

#include "shared/net/protocol.hpp"

#include <array>
#include <bitset>
#include <optional>

// A sealed message:  counter (4 bytes, little-endian) | ciphertext | tag (16 bytes)
// It is ChaCha20-Poly1305 (IETF) under the key of its direction, with no additional data.
// The nonce:         channel (1 byte) | 7 zero bytes | counter (4 bytes, little-endian)

namespace skerry::net {

using Key = std::array<std::uint8_t, 32>;

/// Remembers which of the last 1,024 message counters have been seen, so that replays can be rejected.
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

/// Encrypts and authenticates ("seals") one end's outgoing messages, and opens its incoming ones.
class Seal {
public:
    Seal(const Key& sending, const Key& receiving) : sending_(sending), receiving_(receiving) {}

    /// Returns no bytes once the channel's counters are used up, because a nonce must never be used twice.
    Bytes seal(Channel channel, ByteView plaintext);
    /// Fails if the message is forged, damaged, replayed, too old or from another channel.
    std::optional<Bytes> open(Channel channel, ByteView sealed);

    const ReplayWindow& window(Channel channel) const { return windows_[static_cast<std::size_t>(channel)]; }

private:
    Key sending_;
    Key receiving_;
    std::array<std::uint64_t, channel_count> sent_{};
    std::array<ReplayWindow, channel_count> windows_;
};

/// The keys that a handshake agrees on.
struct SessionKeys {
    Key client_ephemeral{}; ///< The Hello's key, by which a packet capture is matched to its key log.
    Key to_server{};
    Key to_client{};
    Key probes{}; ///< It lets its holder move the connection, so a key log leaves it out.
};

} // namespace skerry::net
