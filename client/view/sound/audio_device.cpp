#include "client/view/sound/mixer.hpp"
#include "client/view/sound/sound.hpp"

#include <SDL.h>

#include <algorithm>
#include <random>
#include <utility>

namespace skerry::view {
namespace {

/// Opening a device can cost a frame, and some drivers print when it fails, so retries back off.
constexpr float least_seconds_between_tries = 0.5F;
constexpr float most_seconds_between_tries = 10;

} // namespace

AudioDevice::AudioDevice() {
    start();
}

AudioDevice::~AudioDevice() {
    stop();
}

void AudioDevice::open_if_silent() {
    if (present() || !started_) {
        return;
    }
    // Each evening has tunes of its own.
    mixer_ = std::make_unique<audio::Mixer>(std::random_device{}());
    const SDL_AudioSpec wanted{.freq = sample_rate,
                               .format = AUDIO_F32SYS,
                               .channels = 2,
                               .samples = 1024,
                               .callback = fill,
                               .userdata = mixer_.get()};
    device_ = SDL_OpenAudioDevice(nullptr, 0, &wanted, nullptr, 0);
    if (present()) {
        SDL_PauseAudioDevice(device_, 0);
    }
}

void AudioDevice::update(float seconds) {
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
        // SDL's audio is restarted, because a sound server that restarted has dropped SDL's connection.
        stop();
        start();
    }
}

void AudioDevice::start() {
    started_ = SDL_InitSubSystem(SDL_INIT_AUDIO) == 0;
    open_if_silent();
}

void AudioDevice::stop() {
    if (present()) {
        SDL_CloseAudioDevice(std::exchange(device_, 0));
    }
    if (std::exchange(started_, false)) {
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
    }
}

void AudioDevice::play(std::span<const Note> notes, const Surroundings& surroundings,
                       const Volumes& volumes) {
    if (!present()) {
        return;
    }
    SDL_LockAudioDevice(device_);
    mixer_->set_volumes(volumes);
    mixer_->surround(surroundings);
    for (const Note& note : notes) {
        mixer_->play(note);
    }
    SDL_UnlockAudioDevice(device_);
}

void AudioDevice::fill(void* mixer, std::uint8_t* bytes, int size) {
    static_cast<audio::Mixer*>(mixer)->render({reinterpret_cast<float*>(bytes), size / sizeof(float)});
}

} // namespace skerry::view
