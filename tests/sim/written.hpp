#pragma once

#include "server/enemy/defs/load.hpp"
#include "server/enemy/defs/variants.hpp"
#include "server/record/replicate.hpp"
#include "tests/sim/arena.hpp"

#include <doctest/doctest.h>

#include <string>

namespace skerry::test {

/// An arena whose enemies and overlays are written as files.
struct Written : Arena {
    document::DataFiles files{{{"models/plain.json", "{}"}}};

    /// Unless `keys` say otherwise, it has 100 hp and attack 10, never loafs, and only watches its target.
    void write(const std::string& id, const std::string& keys) {
        files.bytes["enemies/usual.json"] =
            R"({ "model": "plain", "hp": 100, "attack": 10, "speed": 3, "loaf": 0,
                                                 "charge_ring": 0, "behaviors": [{ "name": "watch" }] })";
        files.bytes["enemies/" + id + ".json"] = R"({ "extends": "usual", )" + keys + "}";
    }
    void share(const std::string& id, const std::string& keys) {
        files.bytes["overlays/" + id + ".json"] = "{" + keys + "}";
    }

    std::string problems() const { return text_of(enemy::defs::load(files).problems); }

    void load() {
        const enemy::defs::Loaded loaded = enemy::defs::load(files);
        REQUIRE_MESSAGE(loaded.definitions != nullptr, text_of(loaded.problems));
        static_cast<enemy::defs::Definitions&>(content) = *loaded.definitions;
    }

    /// Places an enemy that has been loaded, facing west.
    void put(const std::string& id, Vec2 where, const std::vector<std::string>& overlays = {}) {
        content::Placement placement{content.find_enemy(id).value(), where, degrees(180)};
        for (const std::string& name : overlays) {
            put_on(placement.overlays, find_overlay(content, content.enemy(placement.enemy), name).value(),
                   content);
        }
        land().placements.push_back(placement);
    }

    /// Starts a fight of that one enemy against a mortal player who stands 2 u to its west.
    void begin(const std::string& keys, const std::vector<std::string>& overlays = {}) {
        write("probe", keys);
        load();
        put("probe", at(20, 15), overlays);
        join(at(18, 15), false);
        run(secs(0.2));
    }

    /// Walks the player out of the enemy's leash, and back once it has reset.
    void reset_the_fight() {
        walk_to(first_seat, at(2, 15));
        REQUIRE(until_event(EventType::leash_reset));
        run(secs(2));
        walk_to(first_seat, at(18, 15));
        run(secs(4));
    }

    /// The names of the enemy's overlays, with a space after each.
    std::string worn(std::uint32_t index = 0) {
        std::string names;
        for (const std::string_view name : enemy(index).overlays) {
            names.append(name).append(" ");
        }
        return names;
    }

    /// What a client that joined now would draw for the first enemy.
    world::ArchetypeEntry look() {
        return record::catalogue_of(world()).archetypes.at(
            index_of(replicated().enemies.at(0).net.archetype));
    }
};

inline bool says(const std::string& text, std::string_view words) {
    return text.find(words) != std::string::npos;
}

} // namespace skerry::test
