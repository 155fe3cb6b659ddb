#include "tests/content/overlay.hpp"

#include <doctest/doctest.h>

// A data folder may have been written before a bundled file of the same id was, and then replaces it
// unawares.

namespace skerry::test {

TEST_CASE("a plain enemy can take the id of a bundled one") {
    for (const std::string id :
         {"beam", "elver", "mortar", "phase_boss", "slime", "slime_drop", "slime_half", "summoner"}) {
        const content::Loaded loaded = load_with({{"enemies/" + id + ".json", R"({
            "model": "hopper", "hp": 20, "attack": 5, "speed": 2, "attacks": { "bite": { "kind": "arc" } },
            "behaviors": [{ "name": "bite", "attack": "bite" }, { "name": "go", "move": "chase" }] })"}});
        CHECK_MESSAGE(loaded.content != nullptr, id, ": ", text_of(loaded.problems));
    }
}

TEST_CASE("plain files can take the ids of all the later lands' enemies, scenery and lands at once") {
    Files files;
    for (const std::string id :
         {"angler", "bilge_rat", "cur", "halberdier", "hoarder", "jelly", "leech", "moth", "netter", "pincer",
          "rime_wolf", "skink", "skitter", "slag_brute", "sporecap", "tusker", "urchin", "wrecker"}) {
        files["enemies/" + id + ".json"] = R"({ "model": "hopper", "hp": 20, "half_size": 1 })";
        files["models/" + id + ".json"] = "{}";
    }
    for (const std::string id : {"bones", "cannon", "pine", "reeds", "vent"}) {
        files["models/" + id + ".json"] = "{}";
    }
    for (const std::string id : {"hulks", "the_maw"}) {
        files["lands/" + id + ".json"] = R"({ "dock": 0, "map": ["..1"] })";
    }
    const content::Loaded loaded = load_with(files);
    CHECK_MESSAGE(loaded.content != nullptr, text_of(loaded.problems));
}

TEST_CASE("a plain model can take the id of a bundled one") {
    for (const std::string id : {"beam", "elver", "hermit", "mortar", "slime", "summoner", "whorl_bare",
                                 "whorl_cracked", "whorl_shelled"}) {
        const content::Loaded loaded =
            load_with({{"models/" + id + ".json", R"({ "rig": { "clips": { "wat": 1 } } })"}});
        CHECK_MESSAGE(loaded.content != nullptr, id, ": ", text_of(loaded.problems));
    }
}

} // namespace skerry::test
