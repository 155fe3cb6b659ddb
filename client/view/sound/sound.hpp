#pragma once

#include "client/link/view.hpp"
#include "client/view/sound/note.hpp"
#include "shared/core/random.hpp"

#include <memory>
#include <vector>

namespace skerry::view {

namespace audio {
class Mixer;
struct Listener;
} // namespace audio

/// Chooses the sounds for each frame: each model's own from the catalogue, a cue for each telegraph, and
/// fixed ones for the game's events.
class GameSounds {
public:
    /// Call this once for each view. The listener is at `from`, or by default at the local player.
    std::vector<Note> hear(const link::View& view, std::optional<Vec2> from = {});

private:
    void hear_telegraphs(audio::Listener& listener);
    void hear_events(audio::Listener& listener);
    void hear_kill(audio::Listener& listener);
    void hear_idle_calls(audio::Listener& listener);
    void hear_board(audio::Listener& listener);

    Random random_;
    std::optional<Ticks> heard_until_;
    std::uint64_t chat_count_ = 0;
    std::vector<std::uint32_t> telegraphs_; ///< The ids of those that had begun by the last frame, in order.
    Ticks last_call_;
    Ticks last_kill_;
    int streak_ = 0;
    std::optional<int> countdown_; ///< Its seconds left, in the last frame.
    std::optional<world::PurchaseId> proposal_;
};

/// Works out what the music and the ambience should follow. A fight's mood outlasts the fight a little, so
/// that the music does not start and stop between two guards.
class MoodTracker {
public:
    Surroundings update(const link::View& view, float seconds);

private:
    Mood mood_{};
    float hold_left_ = 0;
    bool was_cleared_ = true;
};

/// Returns the sound of a button that is pressed, or a sample of one bus for setting its volume by.
std::vector<Note> button_sound();
std::vector<Note> sample_of(Bus bus);

/// Plays through SDL. Without a device the game is silent, and it uses the next one that appears.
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
    /// The volumes also apply to what is already sounding.
    void play(std::span<const Note> notes, const Surroundings& surroundings, const Volumes& volumes);

private:
    void start();
    void stop();
    static void fill(void* mixer, std::uint8_t* bytes, int size);

    std::unique_ptr<audio::Mixer> mixer_; ///< SDL's audio thread uses it while it holds the device's lock.
    std::uint32_t device_ = 0;
    bool started_ = false; ///< SDL's audio is initialised, so it reports new devices even if none is open.
    bool ever_lost_ = false;
    float seconds_since_try_ = 0;
    float seconds_between_tries_ = 0;
};

} // namespace skerry::view
