#pragma once

#include "shared/core/random.hpp"
#include "shared/net/protocol.hpp"

#include <array>
#include <string>
#include <string_view>

namespace skerry::fuzz {

/// A fuzz target: one parser, followed by whatever the product does with the input that it accepts.
struct Target {
    std::string_view name;
    /// Returns whether the input was accepted all the way through, and aborts if an invariant is broken.
    bool (*run)(ByteView input);
    /// Returns inputs that are accepted all the way through.
    std::vector<Bytes> (*seeds)();
    /// Mutates an input within its format, where random changes of bytes would seldom stay valid. May be
    /// null.
    std::string (*mutate)(std::string input, Random& random) = nullptr;
};

extern const Target handshake_target;
extern const Target messages_target;
extern const Target pages_target;
extern const Target capture_target;
extern const Target import_target;
extern const Target invite_target;
extern const Target probes_target;
extern const Target data_target;
extern const Target relay_target;

inline constexpr std::array all_targets{&handshake_target, &messages_target, &pages_target,
                                        &capture_target,   &import_target,   &invite_target,
                                        &probes_target,    &data_target,     &relay_target};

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

/// Puts an extreme in place of a number, swaps a word for another of the text's, or copies or removes a key
/// with its number. JSON stays JSON, so the change reaches the rules behind the parser.
std::string mutate_json(std::string text, Random& random);

} // namespace skerry::fuzz
