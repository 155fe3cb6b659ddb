#pragma once

#include "client/view/sound/synth.hpp"

namespace skerry::view {

/// The audio device. When there is none, it is silent.
class Speaker {
public:
    Speaker();
    ~Speaker();
    Speaker(const Speaker&) = delete;
    Speaker& operator=(const Speaker&) = delete;

    bool present() const { return device_ != 0; }
    /// The volume, from 0 to 1, also applies to what is already sounding.
    void play(std::span<const Note> notes, float volume);

private:
    static void fill(void* speaker, std::uint8_t* bytes, int size);

    // SDL's audio thread uses these two while it holds the device's lock.
    Synth synth_;
    float volume_ = 0;
    std::uint32_t device_ = 0;
};

} // namespace skerry::view
