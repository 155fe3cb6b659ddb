#pragma once

#include "shared/core/result.hpp"
#include "shared/net/wire.hpp"

#include <array>
#include <filesystem>

namespace skerry::net {

using PublicKey = std::array<std::uint8_t, 32>;
using Signature = std::array<std::uint8_t, 64>;

/// A player's signing key pair. It, and never the name, owns a seat.
class Identity {
public:
    using Seed = std::array<std::uint8_t, 32>;

    explicit Identity(const Seed& seed);
    static Identity fresh();
    /// The identity in a profile directory, which is made on first use. A damaged one is left untouched.
    static Result<Identity> from_profile(const std::filesystem::path& directory);

    const PublicKey& public_key() const { return public_key_; }
    Signature sign(ByteView message) const;

private:
    PublicKey public_key_{};
    std::array<std::uint8_t, 64> secret_key_{};
};

bool signed_by(const PublicKey& identity, ByteView message, const Signature& signature);

} // namespace skerry::net
