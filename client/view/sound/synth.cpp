#include "client/view/sound/synth.hpp"

namespace skerry::view::audio {

void Synth::play(const Note& note) {
    const Tone fresh(note, static_cast<std::uint32_t>(seeds_.next()));
    Tone* place = nullptr;
    Tone* faintest = nullptr;
    std::size_t voices = 0;
    for (Tone& tone : tones_) {
        if (!tone.sounding()) {
            place = &tone;
        } else if (!tone.cut_off()) {
            ++voices;
            faintest = faintest == nullptr || tone.strength() < faintest->strength() ? &tone : faintest;
        }
    }
    if (voices >= max_voices && faintest != nullptr) {
        if (faintest->strength() >= fresh.strength()) {
            return;
        }
        if (faintest->begun()) {
            faintest->cut();
        } else {
            place = faintest;
        }
    }
    if (place != nullptr) {
        *place = fresh;
    }
}

Block Synth::render() {
    Block block;
    for (Tone& tone : tones_) {
        if (tone.sounding()) {
            tone.add_to(block);
        }
    }
    return block;
}

} // namespace skerry::view::audio
