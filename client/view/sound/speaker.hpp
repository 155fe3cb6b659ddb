#pragma once

#include "client/view/sound/synth.hpp"

namespace skerry::view {

/// The audio device. While there is none it is silent, and it takes the next that it can get.
class Speaker {
public:
    Speaker();
    ~Speaker();
    Speaker(const Speaker&) = delete;
    Speaker& operator=(const Speaker&) = delete;

    bool present() const { return device_ != 0; }
    /// Call when SDL says that a device has been added.
    void open_if_silent();
    /// Notices a lost device, and looks for another from time to time.
    void update(float seconds);
    /// The volume, from 0 to 1, also applies to what is already sounding.
    void play(std::span<const Note> notes, float volume);

private:
    void start();
    void stop();
    static void fill(void* speaker, std::uint8_t* bytes, int size);

    // SDL's audio thread uses these two while it holds the device's lock.
    Synth synth_;
    float volume_ = 0;
    std::uint32_t device_ = 0;
    bool started_ = false; ///< SDL's audio, which reports new devices even while none is open.
    bool ever_lost_ = false;
    float seconds_since_try_ = 0;
    float seconds_between_tries_ = 0;
};

} // namespace skerry::view
