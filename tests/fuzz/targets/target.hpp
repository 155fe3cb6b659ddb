#pragma once

#include "shared/core/random.hpp"
#include "shared/net/wire.hpp"

#include <array>
#include <string>
#include <string_view>

namespace skerry::fuzz {

using net::Bytes;
using net::ByteView;

/// A parser, with what the product does next with all that it lets through.
struct Target {
    std::string_view name;
    /// The input may be anything. Gives whether it got all the way, and aborts if a promise is broken.
    bool (*run)(ByteView input);
    /// Inputs that get all the way.
    std::vector<Bytes> (*seeds)();
    /// A change that keeps to the format, where changing bytes at random seldom would. It may be null.
    std::string (*mutate)(std::string input, Random& random) = nullptr;
};

extern const Target handshake_target;
extern const Target messages_target;
extern const Target pages_target;
extern const Target capture_target;
extern const Target import_target;
extern const Target invite_target;
extern const Target data_target;

inline constexpr std::array all_targets{&handshake_target, &messages_target, &pages_target, &capture_target,
                                        &import_target,    &invite_target,   &data_target};

/// An input that stands for several messages or files has a mark between them. Unlike a length, a mark
/// survives bytes being added and removed.
std::vector<ByteView> pieces_of(ByteView input);
Bytes joined(const std::vector<Bytes>& pieces);

inline std::string text_in(ByteView bytes) {
    return {bytes.begin(), bytes.end()};
}
inline Bytes bytes_of(std::string_view text) {
    return {text.begin(), text.end()};
}

} // namespace skerry::fuzz
