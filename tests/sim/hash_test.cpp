#include "server/enemy/hash.hpp"

#include <doctest/doctest.h>

#include <set>

namespace skerry::test {

TEST_CASE("every field of a projectile's effect changes its hash") {
    using enemy::defs::Effect;
    const std::vector<Effect> effects{{},
                                      {.kind = enemy::defs::AttackKind::lob},
                                      {.reach = 1},
                                      {.half_angle = {1}},
                                      {.speed = {1}},
                                      {.radius = 1},
                                      {.travel = 1},
                                      {.height = 1},
                                      {.flight = {1}},
                                      {.element = world::Element::ice},
                                      {.level = 1},
                                      {.inflicts = world::Status::burn},
                                      {.damage_over_time = enemy::defs::DamageOverTime{}},
                                      {.technique = world::TechniqueId::first}};
    std::set<std::uint64_t> hashes;
    for (const Effect& effect : effects) {
        hashes.insert(enemy::Hash::of(effect));
    }
    CHECK(hashes.size() == effects.size());
}

TEST_CASE("what is still read of a status that has ended changes the hash") {
    using world::Status;
    const enemy::combat::Vitals untouched{.hp = 5, .max_hp = 5};
    for (const Status status : {Status::freeze, Status::stun, Status::sleep}) {
        enemy::combat::Vitals disabled = untouched;
        disabled.afflictions[index_of(status)].until = {40};
        CHECK(enemy::Hash::of(disabled) != enemy::Hash::of(untouched));
    }
    enemy::combat::Vitals charmed = untouched;
    charmed.afflictions[index_of(Status::charm)].source = core::ActorId{7};
    CHECK(enemy::Hash::of(charmed) != enemy::Hash::of(untouched));
}

} // namespace skerry::test
