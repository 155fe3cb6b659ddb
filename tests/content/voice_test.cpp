#include "server/enemy/defs/load.hpp"
#include "tests/support/process.hpp"

#include <doctest/doctest.h>

namespace skerry::test {
namespace {

enemy::defs::Loaded load_voiced(const std::string& model) {
    return enemy::defs::load({{{"models/probe.json", model}, {"voices/growl.json", R"({ "variation": 2,
        "attack": [{ "from_hz": 400, "to_hz": 200, "milliseconds": 100, "filter": "ah", "filter_from_hz": 700 },
                   { "wave": "noise", "delay_milliseconds": 50 }],
        "idle": { "from_hz": 90 }, "death": {} })"}}});
}

const std::vector<world::Sound>& layers_of(const enemy::defs::Loaded& loaded, world::SoundCue cue) {
    REQUIRE_MESSAGE(loaded.definitions != nullptr, text_of(loaded.problems));
    return loaded.definitions->models[0].sounds[index_of(cue)];
}

TEST_CASE("a model takes a voice by name, deeper and slower at a lower pitch") {
    const auto loaded = load_voiced(R"({ "voice": "growl", "voice_pitch": 0.25 })");
    const std::vector<world::Sound>& attack = layers_of(loaded, world::SoundCue::attack);
    REQUIRE(attack.size() == 2);
    CHECK(attack[0] == world::Sound{.from_hz = 100,
                                    .to_hz = 50,
                                    .milliseconds = 200,
                                    .filter = world::Filter::ah,
                                    .filter_from_hz = 175,
                                    .variation = {2000}});
    CHECK(attack[1].delay_milliseconds == 100);
}

TEST_CASE("a model's own sound takes the place of its voice's, and an empty list silences one") {
    const auto loaded = load_voiced(R"({ "voice": "growl", "sounds": { "idle": [],
        "attack": { "wave": "saw", "from_hz": 700, "to_hz": 1300, "milliseconds": 120 } } })");
    CHECK(layers_of(loaded, world::SoundCue::attack) ==
          std::vector<world::Sound>{{world::Wave::saw, 700, 1300, 120}});
    CHECK(layers_of(loaded, world::SoundCue::idle).empty());
    CHECK(layers_of(loaded, world::SoundCue::death).size() == 1);
}

TEST_CASE("a mistyped voice, a mistyped key and too many layers are each reported") {
    for (const auto& [model, said] : std::vector<std::pair<std::string, std::string>>{
             {R"({ "voice": "grwol" })", "growl"},
             {R"({ "sounds": { "idle": [{ "vibratto": 1 }] } })", "\"vibrato\""},
             {R"({ "sounds": { "idle": [{}, {}, {}, {}, {}] } })", "4"}}) {
        const std::string problems = text_of(load_voiced(model).problems);
        CHECK_MESSAGE(contains(problems, "models/probe.json:1"), problems);
        CHECK_MESSAGE(contains(problems, said), problems);
    }
}

} // namespace
} // namespace skerry::test
