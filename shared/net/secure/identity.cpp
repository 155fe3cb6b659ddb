#include "shared/net/secure/identity.hpp"

#include "shared/net/secure/crypto.hpp"
#include "shared/platform/private_file.hpp"

#include <sodium.h>

namespace skerry::net {

static_assert(sizeof(PublicKey) == crypto_sign_PUBLICKEYBYTES && sizeof(Signature) == crypto_sign_BYTES &&
              sizeof(Identity::Seed) == crypto_sign_SEEDBYTES);

Identity::Identity(const Seed& seed) {
    static_assert(sizeof(secret_key_) == crypto_sign_SECRETKEYBYTES);
    start_sodium();
    crypto_sign_seed_keypair(public_key_.data(), secret_key_.data(), seed.data());
}

Identity Identity::fresh() {
    Seed seed;
    fill_randomly(seed);
    return Identity(seed);
}

Result<Identity> Identity::from_profile(const std::filesystem::path& directory) {
    std::error_code error;
    std::filesystem::create_directories(directory, error);
    if (error) {
        return Error{"cannot make the profile directory " + directory.string() + ": " + error.message()};
    }
    Seed seed;
    fill_randomly(seed);
    const std::filesystem::path file = directory / "identity";
    const auto key = platform::read_or_make_key_file(file, "skerry-identity-1", to_hex(seed));
    if (!key) {
        return key.error();
    }
    if (!from_hex(*key, seed)) {
        return Error{file.string() + " is damaged: restore it, or remove it to play as a newcomer"};
    }
    return Identity(seed);
}

Signature Identity::sign(ByteView message) const {
    Signature signature;
    crypto_sign_detached(signature.data(), nullptr, message.data(), message.size(), secret_key_.data());
    return signature;
}

bool signed_by(const PublicKey& identity, ByteView message, const Signature& signature) {
    start_sodium();
    return crypto_sign_verify_detached(signature.data(), message.data(), message.size(), identity.data()) ==
           0;
}

} // namespace skerry::net
