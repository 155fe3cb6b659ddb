#pragma once

#include "client/view/sound/note.hpp"
#include "shared/core/random.hpp"

#include <optional>

namespace skerry::view::audio {

/// The sounds of a place: surf, wind and rain as long notes that overlap, and a call now and then. Nothing is
/// a loop, so it never repeats, and one place fades into the next as its last notes end.
class Ambience {
public:
    explicit Ambience(std::uint64_t seed) : random_{core::mix(seed, "ambience")} {}

    /// Adds the notes that start in the next `seconds`.
    void advance(float seconds, const Surroundings& surroundings, NoteBatch& out);

private:
    static constexpr std::size_t most_sources = 48;

    Random random_;
    /// For each source that belongs here, the seconds until it next sounds.
    std::array<std::optional<float>, most_sources> waits_;
};

} // namespace skerry::view::audio
