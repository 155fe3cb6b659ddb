#include "client/view/sound/speaker.hpp"

#include <SDL.h>

#include <algorithm>
#include <utility>

namespace skerry::view {
namespace {

/// A try can cost a frame, and a failed one makes some drivers print, so tries grow rarer.
constexpr float least_seconds_between_tries = 0.5F;
constexpr float most_seconds_between_tries = 10;

} // namespace

Speaker::Speaker() {
    start();
}

Speaker::~Speaker() {
    stop();
}

void Speaker::open_if_silent() {
    if (present() || !started_) {
        return;
    }
    const SDL_AudioSpec wanted{.freq = sample_rate,
                               .format = AUDIO_F32SYS,
                               .channels = 2,
                               .samples = 1024,
                               .callback = fill,
                               .userdata = this};
    synth_ = {};
    device_ = SDL_OpenAudioDevice(nullptr, 0, &wanted, nullptr, 0);
    if (present()) {
        SDL_PauseAudioDevice(device_, 0);
    }
}

void Speaker::update(float seconds) {
    seconds_since_try_ += seconds;
    // SDL stops a device that fails or is unplugged, and never starts it again.
    if (present() && SDL_GetAudioDeviceStatus(device_) == SDL_AUDIO_STOPPED) {
        SDL_CloseAudioDevice(std::exchange(device_, 0));
        ever_lost_ = true;
        if (seconds_since_try_ > most_seconds_between_tries) {
            seconds_between_tries_ = 0;
        }
    }
    if (!present() && ever_lost_ && seconds_since_try_ >= seconds_between_tries_) {
        seconds_since_try_ = 0;
        seconds_between_tries_ =
            std::clamp(seconds_between_tries_ * 2, least_seconds_between_tries, most_seconds_between_tries);
        // From the beginning, because a sound server that was restarted has dropped SDL's connection to it.
        stop();
        start();
    }
}

void Speaker::start() {
    started_ = SDL_InitSubSystem(SDL_INIT_AUDIO) == 0;
    open_if_silent();
}

void Speaker::stop() {
    if (present()) {
        SDL_CloseAudioDevice(std::exchange(device_, 0));
    }
    if (std::exchange(started_, false)) {
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
    }
}

void Speaker::play(std::span<const Note> notes, float volume) {
    if (!present()) {
        return;
    }
    SDL_LockAudioDevice(device_);
    volume_ = volume;
    for (const Note& note : notes) {
        synth_.play(note);
    }
    SDL_UnlockAudioDevice(device_);
}

void Speaker::fill(void* speaker, std::uint8_t* bytes, int size) {
    auto* self = static_cast<Speaker*>(speaker);
    self->synth_.render({reinterpret_cast<float*>(bytes), size / sizeof(float)}, self->volume_);
}

} // namespace skerry::view
