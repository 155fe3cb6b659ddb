#include "server/enemy/hash.hpp"

#include "server/enemy/battle.hpp"

#include <numeric>

namespace skerry::enemy {
namespace {

constexpr std::size_t hashed_in_part = 1024;
constexpr Index minds_fetched_ahead = 8;
/// The dead linger, so there may be twice as many as can live.
constexpr std::size_t most_hashed_parts = 2 * core::max_living_enemies / hashed_in_part;

/// The structs are taken apart so that a new field stops this compiling until it is hashed or passed over.
/// The fields that are passed over are in the digest, are worked out from the others, or only save work.
[[gnu::flatten]] std::uint64_t hash_of_part(const Battle& battle, Index begin, Index end) {
    const auto& [bodies, kinds, facings, intents, fighters, engaged, wounded, minds, wakefulness, attention,
                 animations, tags, wearer_links, digests, spawns, free_slots, living, sorter] =
        battle.enemies;
    const auto& [id, at, half_size, height, flying, solidity, slide, outcome, unsettled, grid] = bodies;
    const WordHash<motion::Slide> of_slide;
    const WordHash<motion::Outcome> of_outcome;
    const WordHash<ai::Mind> of_mind;
    std::uint64_t hash = 0;
    for (Index i = begin; i < end; ++i) {
        // The processor fetches ahead by itself only within a page, which holds few minds.
        const char* const later =
            reinterpret_cast<const char*>(&minds[std::min(i + minds_fetched_ahead, end - 1)]);
        for (std::size_t byte = 0; byte < sizeof(ai::Mind); byte += alignof(ai::Mind)) {
            __builtin_prefetch(later + byte);
        }
        const auto& [clip, phase, behavior, moving, frame, loop, steady_length] = animations[i];
        const std::uint64_t digest =
            engaged[i] == 0 && digests[i] != no_digest ? digests[i] : digest_of(battle, i);
        const std::array<std::uint8_t, 4> small{flying[i], static_cast<std::uint8_t>(solidity[i]),
                                                unsettled[i], static_cast<std::uint8_t>(clip)};
        hash = Hash::of_all(hash, digest, at[i], height[i], facings[i], std::bit_cast<std::uint32_t>(small),
                            frame, loop, of_slide(slide[i]), of_outcome(outcome[i]), of_mind(minds[i]));
    }
    return hash;
}

std::uint64_t hash_of_enemies(const Battle& battle) {
    std::array<std::uint64_t, most_hashed_parts> parts{};
    battle.crew->share_runs(
        battle.enemies.size(), hashed_in_part, [&](std::size_t begin, std::size_t end, std::size_t /*hand*/) {
            parts[begin / hashed_in_part] =
                core::mix(begin, hash_of_part(battle, static_cast<Index>(begin), static_cast<Index>(end)));
        });
    return std::reduce(parts.begin(), parts.end());
}

/// A wearer has room for far more overlays and triggers than most use, and those that are blank are passed
/// over.
template <typename Item, std::size_t Size, typename IsBlank>
std::uint64_t hash_of_used(const std::array<Item, Size>& items, IsBlank is_blank) {
    std::uint64_t hash = 0;
    for (std::size_t k = 0; k < Size; ++k) {
        hash = with_fields(items[k], is_blank) ? hash : Hash::of_all(hash, k, items[k]);
    }
    return hash;
}

std::uint64_t hash_of_wearer(const Wearer& wearer) {
    const auto is_blank_overlay = [](Ticks since, std::optional<Ticks> until, std::int32_t shield,
                                     defs::TriggerId trigger, ActorId by, bool started) {
        return (since.count | shield) == 0 && !until && trigger == defs::TriggerId::none &&
               by == ActorId::none && !started;
    };
    const auto is_blank_trigger = [](Ticks ready_at, Ticks fired_at, std::int32_t times, std::int32_t hits,
                                     bool awaits_health) {
        return (ready_at.count | fired_at.count | times | hits) == 0 && !awaits_health;
    };
    const auto& [id, innate, on, in_effect, occasions, team, fight_began, last_window, worn, triggers] =
        wearer;
    return Hash::of_all(id, innate, on, in_effect, occasions, team, fight_began, last_window,
                        hash_of_used(worn, is_blank_overlay), hash_of_used(triggers, is_blank_trigger));
}

} // namespace

[[gnu::noinline]] std::uint64_t digest_of(const Battle& battle, Index i) {
    const Enemies& enemies = battle.enemies;
    const Index place = enemies.wearer_links[i].place;
    return Hash::of_all(enemies.bodies.id[i], enemies.bodies.half_size[i], enemies.tags[i],
                        enemies.fighters[i], place == no_index ? 0 : hash_of_wearer(battle.wearers[place]));
}

std::uint64_t hash_onto(std::uint64_t hash, const Battle& battle) {
    const auto add = [&](const auto&... values) { hash = Hash::of_all(hash, values...); };
    add(hash_of_enemies(battle), battle.enemies.size(), battle.enemies.spawns.count(),
        battle.enemies.sorter.digest());

    const auto& [frames, spare_places, deliveries, first_delivery, enemies_done, projectiles, areas, respites,
                 detached, minions, births, impacts, next_attack_id, signals] = battle.fight;
    // A frame's places are left out, because they were the bodies' on an earlier tick, and in that tick's
    // hash. A frame that has none is behind every player's view, so nothing depends on it any more.
    for (const combat::Frame& frame : frames) {
        add(frame.places ? Hash::of(frame.hazards) : 0);
    }
    add(deliveries, first_delivery, enemies_done, projectiles, next_attack_id, signals);
    add(areas, respites, detached, minions, battle.flow_fields.digest());
    return hash;
}

} // namespace skerry::enemy
