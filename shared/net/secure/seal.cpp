#include "shared/net/secure/seal.hpp"

#include "shared/core/ids.hpp"
#include "shared/net/secure/crypto.hpp"

#include <sodium.h>

#include <algorithm>

namespace skerry::net {
namespace {

constexpr std::size_t counter_size = 4;
static_assert(seal_overhead == counter_size + crypto_aead_chacha20poly1305_IETF_ABYTES &&
              sizeof(Key) == crypto_aead_chacha20poly1305_IETF_KEYBYTES);

using Nonce = std::array<std::uint8_t, crypto_aead_chacha20poly1305_IETF_NPUBBYTES>;

Nonce nonce_for(Channel channel, std::uint32_t counter) {
    Nonce nonce{static_cast<std::uint8_t>(channel)};
    std::ranges::copy(little_endian(counter), nonce.end() - counter_size);
    return nonce;
}

std::uint32_t counter_of(ByteView sealed) {
    std::uint32_t counter = 0;
    for (std::size_t i = 0; i < counter_size; ++i) {
        counter |= std::uint32_t{sealed[i]} << (8 * i);
    }
    return counter;
}

} // namespace

bool ReplayWindow::is_fresh(std::uint32_t counter) const {
    if (counter >= next_) {
        return true;
    }
    const std::uint64_t age = next_ - 1 - counter;
    return age < size && !seen_[age];
}

void ReplayWindow::mark(std::uint32_t counter) {
    if (counter >= next_) {
        seen_ <<= std::min<std::uint64_t>(counter - next_ + 1, size);
        next_ = std::uint64_t{counter} + 1;
    }
    seen_.set(next_ - 1 - counter);
    ++marked_;
}

Bytes Seal::seal(Channel channel, ByteView plaintext) {
    std::uint64_t& sent = sent_[index_of(channel)];
    if (sent > UINT32_MAX) {
        return {};
    }
    const auto counter = static_cast<std::uint32_t>(sent++);
    Bytes sealed(plaintext.size() + seal_overhead);
    std::ranges::copy(little_endian(counter), sealed.begin());
    crypto_aead_chacha20poly1305_ietf_encrypt(&sealed[counter_size], nullptr, plaintext.data(),
                                              plaintext.size(), nullptr, 0, nullptr,
                                              nonce_for(channel, counter).data(), sending_.data());
    return sealed;
}

std::optional<Bytes> Seal::open(Channel channel, ByteView sealed) {
    ReplayWindow& window = windows_[index_of(channel)];
    if (sealed.size() < seal_overhead || !window.is_fresh(counter_of(sealed))) {
        return std::nullopt;
    }
    const std::uint32_t counter = counter_of(sealed);
    const ByteView ciphertext = sealed.subspan(counter_size);
    Bytes plaintext(sealed.size() - seal_overhead);
    if (crypto_aead_chacha20poly1305_ietf_decrypt(
            plaintext.data(), nullptr, nullptr, ciphertext.data(), ciphertext.size(), nullptr, 0,
            nonce_for(channel, counter).data(), receiving_.data()) != 0) {
        return std::nullopt;
    }
    // The window moves only after authentication, so that a forged counter cannot move it.
    window.mark(counter);
    return plaintext;
}

} // namespace skerry::net
