#include "client/view/sound/speaker.hpp"

#include <SDL.h>

namespace skerry::view {

Speaker::Speaker() {
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0) {
        return;
    }
    const SDL_AudioSpec wanted{.freq = sample_rate,
                               .format = AUDIO_F32SYS,
                               .channels = 2,
                               .samples = 1024,
                               .callback = fill,
                               .userdata = this};
    device_ = SDL_OpenAudioDevice(nullptr, 0, &wanted, nullptr, 0);
    if (present()) {
        SDL_PauseAudioDevice(device_, 0);
    } else {
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
    }
}

Speaker::~Speaker() {
    if (present()) {
        SDL_CloseAudioDevice(device_);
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
