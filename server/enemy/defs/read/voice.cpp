#include "server/enemy/defs/read/voice.hpp"

#include <cmath>

namespace skerry::enemy::defs {
namespace {

using world::Sound;

constexpr Range<std::int32_t> audible_hz{20, 20'000};
constexpr std::int32_t longest_layer_milliseconds = 3000;

void list_sound_keys(Keys& keys, Sound& sound) {
    const auto pitch = whole(audible_hz.min, audible_hz.max);
    const auto pitch_or_none = whole(0, audible_hz.max);
    keys.optional("wave", sound.wave, Word<world::Wave>{}, "The tone's shape.");
    keys.optional("from_hz", sound.from_hz, pitch, "Its first pitch.");
    keys.optional("via_hz", sound.via_hz, pitch_or_none, "Its pitch half way. With 0 it glides straight.");
    keys.optional("to_hz", sound.to_hz, pitch, "The pitch that it glides to as it fades.");
    keys.optional("milliseconds", sound.milliseconds, whole(10, longest_layer_milliseconds),
                  "How long it lasts.");
    keys.optional("delay_milliseconds", sound.delay_milliseconds, whole(0, longest_layer_milliseconds),
                  "How long after its cue it starts.");
    keys.optional("volume", sound.volume, fraction(), "How loud it is.");
    keys.optional("rise", sound.rise, fraction(), "The share of its length that it takes to swell.");
    keys.optional("hold", sound.hold, fraction(), "The share of the rest for which it does not fade.");
    keys.optional("noise", sound.noise, fraction(), "The share of noise mixed in.");
    keys.optional("filter", sound.filter, Word<world::Filter>{},
                  "What it is heard through. The last four are vowels.");
    keys.optional("filter_from_hz", sound.filter_from_hz, pitch_or_none,
                  "The filter's first pitch. With 0 it follows the tone.");
    keys.optional("filter_to_hz", sound.filter_to_hz, pitch_or_none,
                  "The filter's last pitch. With 0 it stays at the first.");
    keys.optional("resonance", sound.resonance, fraction(), "How sharply the filter rings.");
    keys.optional("vibrato", sound.vibrato, factor(0, 12), "How many semitones its pitch wavers by.");
    keys.optional("vibrato_hz", sound.vibrato_hz, whole(0, 200), "How often it wavers in a second.");
    keys.optional("pulses", sound.pulses, fraction(), "How deeply it is cut into pulses.");
    keys.optional("pulse_hz", sound.pulse_hz, whole(0, 200), "How many pulses there are in a second.");
    keys.optional("ring", sound.ring, factor(0, 10), "How strongly a second tone bends it, as in a bell.");
    keys.optional("ring_ratio", sound.ring_ratio, factor(0, 16),
                  "That tone's pitch, as a multiple of this one's.");
}

constexpr Object<Sound> sound_notation{"Sound", list_sound_keys};

void list_cue_keys(Keys& keys, CuesDraft& cues) {
    for (std::size_t cue = 0; cue < cues.size(); ++cue) {
        keys.optional(names_of(world::SoundCue{})[cue], cues[cue],
                      either(sound_notation, list_of(sound_notation, world::max_sound_layers)),
                      "Played on that cue. The layers of a list sound together.");
    }
}

void replace_written_cues(const CuesDraft& cues, world::Voice& voice) {
    for (std::size_t cue = 0; cue < cues.size(); ++cue) {
        if (cues[cue] == nullptr) {
            continue;
        }
        voice[cue].clear();
        for (const Value* layer : one_or_more(*cues[cue])) {
            voice[cue].push_back(sound_notation.read(*layer));
        }
    }
}

struct VoiceDraft {
    Ratio variation{1000};
    CuesDraft cues{};
};

void list_voice_keys(Keys& keys, VoiceDraft& draft) {
    keys.optional("variation", draft.variation, factor(0, 12),
                  "The most semitones by which one playing is out of tune.");
    list_cue_keys(keys, draft.cues);
}

constexpr Object<VoiceDraft> voice_notation{"Voice", list_voice_keys};

/// A bigger creature is slower as well as deeper, but only by the root, so that its cries keep up with it.
void transpose(Sound& sound, Ratio pitch) {
    for (std::int32_t* hz :
         {&sound.from_hz, &sound.via_hz, &sound.to_hz, &sound.filter_from_hz, &sound.filter_to_hz}) {
        *hz = *hz == 0 ? 0 : std::clamp(*hz * pitch.permille / 1000, audible_hz.min, audible_hz.max);
    }
    for (std::int32_t* time : {&sound.milliseconds, &sound.delay_milliseconds}) {
        *time = static_cast<std::int32_t>(*time / std::sqrt(pitch.value()));
    }
}

} // namespace

FileKind voice_file() {
    return {"voice", "voices/ID.json", file_form(voice_notation.form())};
}

std::vector<NamedVoice> read_voices(const DataFiles& files, Findings& findings) {
    const Form form = voice_file().form;
    std::vector<NamedVoice> voices;
    for (const DataFile& file : files_in("voices/", files, findings)) {
        Document document = read_document(file, findings);
        world::Voice& voice = voices.emplace_back(NamedVoice{document.id}).voice;
        if (!document.value) {
            continue;
        }
        check(*document.value, form, findings);
        const VoiceDraft draft = voice_notation.read(*document.value);
        replace_written_cues(draft.cues, voice);
        for (std::vector<Sound>& layers : voice) {
            for (Sound& layer : layers) {
                layer.variation = draft.variation;
            }
        }
    }
    return voices;
}

void list_voice_use_keys(Keys& keys, VoiceUseDraft& draft) {
    keys.optional("voice", draft.voice, reference, "The file in `voices/` that gives its sounds.");
    keys.optional("voice_pitch", draft.pitch, factor(0.25, 4),
                  "Multiplies the voice's pitches. A deeper voice is slower too.");
    keys.group("sounds", "Each takes the place of the voice's. A cue with no sound is silent.",
               [&](Keys& sounds) { list_cue_keys(sounds, draft.own); });
}

world::Voice finish_voice(const VoiceUseDraft& draft, const std::vector<NamedVoice>& voices,
                          Findings& findings) {
    world::Voice voice;
    if (const auto index = resolve(draft.voice, "voice", voices, &NamedVoice::id, findings)) {
        voice = voices[*index].voice;
    }
    for (std::vector<Sound>& layers : voice) {
        for (Sound& layer : layers) {
            transpose(layer, draft.pitch);
        }
    }
    replace_written_cues(draft.own, voice);
    return voice;
}

} // namespace skerry::enemy::defs
