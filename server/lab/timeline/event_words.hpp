#pragma once

#include "server/sim/report.hpp"

#include <map>
#include <optional>
#include <string>

namespace skerry::lab {

/// Everyone who has been in a fight. Actors stay after they have left the world, because a shot can outlive
/// its owner.
class Cast {
public:
    struct Member {
        std::string name; ///< "player 0" or "rusher 2", numbered as in a scenario and its trace.
        const enemy::defs::Enemy* kind = nullptr;
        std::int32_t hp = 0;
        std::int32_t max_hp = 0;  ///< Of an enemy.
        bool was_wounded = false; ///< Of an enemy, as this tick began.
        bool harmless = false;    ///< It is making an attack whose multiplier is 0.
    };

    void enrol(const sim::Report& world);
    const Member& member(ActorId actor) const;
    const std::string& name_of(ActorId actor) const { return member(actor).name; }

private:
    std::map<ActorId, Member> members_;
    Member nobody_{"nobody"};
};

struct Sentence {
    ActorId who{}; ///< None if it is about the land.
    std::string what;
};

/// Why an enemy gave up or was spared, as a clause that follows "because".
std::string_view reason_words(world::Reason reason);

/// Puts an event into words. Gives nothing for one that would only repeat another, as a swing does its hit.
std::optional<Sentence> sentence_for(const world::Event& event, const Cast& cast, const sim::World& world);

} // namespace skerry::lab
