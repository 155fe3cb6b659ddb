#pragma once

#include "server/enemy/defs/read/readers.hpp"

// The readers of sounds: the shared voices in `voices/`, and what a model says of its own.

namespace skerry::enemy::defs {

struct NamedVoice {
    std::string id;
    world::Voice voice;
};

/// For each cue, a sound or a list of layers as it was written, or null.
using CuesDraft = std::array<const Value*, count_of<world::SoundCue>>;

struct VoiceUseDraft {
    const Value* voice = nullptr;
    Ratio pitch;
    CuesDraft own{};
};

std::vector<NamedVoice> read_voices(const DataFiles& files, Findings& findings);

/// Lists the keys of a model that say how it sounds.
void list_voice_use_keys(Keys& keys, VoiceUseDraft& draft);
world::Voice finish_voice(const VoiceUseDraft& draft, const std::vector<NamedVoice>& voices,
                          Findings& findings);

} // namespace skerry::enemy::defs
