#pragma once

#include "client/link/view.hpp"
#include "shared/core/random.hpp"
#include "shared/world/model.hpp"

#include <span>
#include <vector>

namespace skerry::view {

constexpr int sample_rate = 44100;

/// A sound to play, with its loudness, direction and delay.
struct Note {
    world::Sound sound;
    float gain = 1;
    float pan = 0; ///< From -1, left, to 1, right.
    std::int32_t delay_milliseconds = 0;
};

/// A small synthesiser, which generates each note's samples on demand and mixes them.
class Synth {
public:
    /// Starts a note. If every voice is in use, the oldest note is cut off.
    void play(const Note& note);
    /// Fills interleaved left and right samples. `volume` is from 0 to 1.
    void render(std::span<float> stereo, float volume);

private:
    struct Voice {
        Note note;
        std::int64_t sample = 0; ///< Negative until the note's delay has passed.
        std::int64_t samples = 0;
        float phase = 0;
        float hiss = 0;
    };

    float next_sample(Voice& voice);

    std::vector<Voice> voices_;
    Random noise_;
};

/// Chooses the sounds for each frame: each model's own from the catalogue, and fixed ones for game events.
class GameSounds {
public:
    /// Call this once for each view. The listener is at `from`, or by default at the local player.
    std::vector<Note> hear(const link::View& view, std::optional<Vec2> from = {});

private:
    Ticks heard_until_;
    std::uint64_t chat_count_ = 0;
};

/// Plays notes through SDL. Without a device the game is silent, and it uses the next one that appears.
class AudioDevice {
public:
    AudioDevice();
    ~AudioDevice();
    AudioDevice(const AudioDevice&) = delete;
    AudioDevice& operator=(const AudioDevice&) = delete;

    bool present() const { return device_ != 0; }
    /// Call this when SDL reports that a device has been added.
    void open_if_silent();
    /// Notices a lost device, and looks for another from time to time.
    void update(float seconds);
    /// The volume, from 0 to 1, also applies to what is already sounding.
    void play(std::span<const Note> notes, float volume);

private:
    void start();
    void stop();
    static void fill(void* audio, std::uint8_t* bytes, int size);

    // SDL's audio thread uses these two members while it holds the device's lock.
    Synth synth_;
    float volume_ = 0;
    std::uint32_t device_ = 0;
    bool started_ = false; ///< SDL's audio is initialised, so it reports new devices even if none is open.
    bool ever_lost_ = false;
    float seconds_since_try_ = 0;
    float seconds_between_tries_ = 0;
};

} // namespace skerry::view
