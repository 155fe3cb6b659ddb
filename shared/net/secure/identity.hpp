#pragma once

#include "shared/core/errors.hpp"
#include "shared/net/protocol.hpp"

#include <array>
#include <filesystem>

namespace skerry::net {

using PublicKey = std::array<std::uint8_t, 32>;
using Signature = std::array<std::uint8_t, 64>;

/// The signing key pair of a player or a server. A seat belongs to a player's key, never to their name.
class Identity {
public:
    using Seed = std::array<std::uint8_t, 32>;

    explicit Identity(const Seed& seed);
    static Identity fresh();
    /// Loads a profile's identity, or creates it on first use. A damaged file is an error, and is kept.
    static Result<Identity> from_profile(const std::filesystem::path& directory);

    const PublicKey& public_key() const { return public_key_; }
    Signature sign(ByteView message) const;

private:
    PublicKey public_key_{};
    std::array<std::uint8_t, 64> secret_key_{};
};

bool signed_by(const PublicKey& identity, ByteView message, const Signature& signature);

} // namespace skerry::net
