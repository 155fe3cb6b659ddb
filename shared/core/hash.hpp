#pragma once

#include <cstdint>
#include <string_view>

namespace skerry::core {

/// SplitMix64's finaliser: every input bit reaches every output bit.
constexpr std::uint64_t scramble(std::uint64_t value) {
    value = (value ^ (value >> 30U)) * 0xbf58476d1ce4e5b9ULL;
    value = (value ^ (value >> 27U)) * 0x94d049bb133111ebULL;
    return value ^ (value >> 31U);
}

/// Folds one more value into a seed or a hash, the same on every machine. Not for secrets.
constexpr std::uint64_t mix(std::uint64_t state, std::uint64_t value) {
    return scramble(state * 0x9e3779b97f4a7c15ULL + value + 1);
}

constexpr std::uint64_t mix(std::uint64_t state, std::string_view text) {
    for (const char c : text) {
        state = mix(state, std::uint64_t{static_cast<unsigned char>(c)});
    }
    return mix(state, text.size());
}

} // namespace skerry::core
