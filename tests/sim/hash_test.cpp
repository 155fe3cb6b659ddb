#include "server/enemy/ai/mind.hpp"
#include "server/enemy/hash.hpp"
#include "server/enemy/motion/bodies.hpp"

#include <doctest/doctest.h>

#include <set>
#include <span>

namespace skerry::test {
namespace {

template <typename T>
std::uint64_t word_hash_of(const T& value) {
    return enemy::WordHash<T>()(value);
}

/// Calls `look` once for each byte of the value's fields, with one bit of that byte flipped.
template <typename T, typename Look>
void flip_each_byte(T& value, Look look) {
    if constexpr (enemy::ListsFields<T>) {
        with_fields(value, [&]<typename... Field>(const Field&... fields) {
            (flip_each_byte(const_cast<Field&>(fields), look), ...);
        });
    } else if constexpr (requires { value.has_value(); }) {
        value.emplace();
        look();
        flip_each_byte(*value, look);
        value.reset();
    } else {
        for (std::byte& byte : std::as_writable_bytes(std::span(&value, 1))) {
            byte ^= std::byte{1};
            look();
            byte ^= std::byte{1};
        }
    }
}

} // namespace

TEST_CASE("every byte of every field of a mind and a move changes its hash") {
    enemy::ai::Mind mind;
    enemy::motion::Outcome outcome;
    enemy::motion::Slide slide;
    std::set<std::uint64_t> hashes;
    std::size_t looks = 0;
    const auto look = [&] {
        hashes.insert(enemy::Hash::of_all(word_hash_of(slide), word_hash_of(outcome), word_hash_of(mind)));
        ++looks;
    };
    look();
    flip_each_byte(mind, look);
    flip_each_byte(outcome, look);
    flip_each_byte(slide, look);
    CHECK(looks > sizeof(mind) * 3 / 4);
    CHECK(hashes.size() == looks);
}

TEST_CASE("padding, and what an empty optional once held, change no hash") {
    enemy::ai::Mind mind;
    const std::uint64_t clean = word_hash_of(mind);
    mind.route.leg.waypoint = Vec2{5, 6};
    mind.route.leg.waypoint.reset();
    // An attack's id is one byte, and is followed by padding.
    static_assert(offsetof(enemy::ai::Turn, bumped) > 1);
    std::as_writable_bytes(std::span(&mind.turn, 1))[1] = std::byte{0x5a};
    CHECK(word_hash_of(mind) == clean);
}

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
