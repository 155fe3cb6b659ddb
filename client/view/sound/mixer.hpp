#pragma once

#include "client/view/sound/ambience.hpp"
#include "client/view/sound/music.hpp"
#include "client/view/sound/synth.hpp"

#include <optional>
#include <utility>

namespace skerry::view::audio {

/// Keeps a signal under a ceiling. It holds each block back for one, so it turns down before a peak arrives.
class Limiter {
public:
    Block pass(const Block& next, float ceiling);

private:
    Block held_;
    float held_peak_ = 0;
    float gain_ = 1;
};

/// The echoes of an open place: four delay lines that feed one another.
class Reverb {
public:
    /// Returns only the echoes.
    Block pass(const Block& in);

private:
    static constexpr std::size_t room = 4096;

    std::array<std::array<float, room>, 6> lines_{};
    std::array<float, 4> dulled_{};
    std::size_t now_ = 0;
};

/// Makes all that is heard. Nothing in it allocates or waits, since it runs on the audio thread.
class Mixer {
public:
    explicit Mixer(std::uint64_t seed = 0) : music_(seed), ambience_(seed) {}

    void play(const Note& note) { synths_[index_of(note.bus)].play(note); }
    /// Until this is called there is neither music nor ambience.
    void surround(const Surroundings& surroundings) { surroundings_ = surroundings; }
    void set_volumes(const Volumes& volumes);
    /// Fills interleaved left and right samples, none of which is beyond full scale.
    void render(std::span<float> stereo);

private:
    void start_background_notes();
    Block mix();

    std::array<Synth, count_of<Bus>> synths_;
    Music music_;
    Ambience ambience_;
    NoteBatch batch_;
    std::optional<Surroundings> surroundings_;
    Reverb reverb_;
    Limiter effects_limiter_;
    Limiter limiter_;
    Volumes volumes_;
    Volumes gains_{0, {}}; ///< As they were at the end of the last block.
    bool begun_ = false;
    float cue_level_ = 0;
    Block ready_;
    std::size_t taken_ = block_frames;
};

} // namespace skerry::view::audio
