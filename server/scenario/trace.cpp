#include "server/scenario/trace.hpp"

#include "server/content/document/value.hpp"
#include "server/scenario/fact.hpp"

#include <fmt/format.h>

namespace skerry::scenario {
namespace {

using content::in_quotes;
using core::to_u;

constexpr const char* json_null = "null";

std::string json_name(std::string_view name) {
    return name.empty() ? json_null : in_quotes(name);
}

template <typename Items, typename Write>
std::string json_list(const Items& items, const Write& write) {
    std::string list = "[";
    for (const auto& item : items) {
        list.append(list.size() > 1 ? ", " : "").append(write(item));
    }
    return list + "]";
}

std::string json_place(Vec2 at) {
    return fmt::format(R"("x": {:.3f}, "y": {:.3f})", to_u(at.x), to_u(at.y));
}

std::string player_json(const sim::PlayerReport& player) {
    return fmt::format(
        R"({{"index": {}, "actor_id": {}, {}, "facing": {:.2f}, "hp": {}, "stance": "{}", "haul": {}, "statuses": {}}})",
        index_of(player.seat), index_of(player.id), json_place(player.at), player.facing.degrees(), player.hp,
        name_of(player.stance), player.haul, json_list(names_of(player.statuses), in_quotes));
}

} // namespace

std::string Tracer::index_of_actor(ActorId actor, bool player) const {
    const auto found = actors_.find(actor);
    return found != actors_.end() && found->second.player == player ? std::to_string(found->second.index)
                                                                    : json_null;
}

std::string Tracer::enemy_json(const sim::EnemyReport& enemy) const {
    const content::Attack* attack = enemy.attack;
    return fmt::format(
        R"({{"index": {}, "actor_id": {}, "id": "{}", {}, "height": {:.3f}, "half_size": {:.3f}, "facing": {:.2f}, )"
        R"("hp": {}, "max_hp": {}, "state": "{}", "phase": "{}", "clip": {}, "anim_frame": {}, "behavior": {}, )"
        R"("attack": {}, "interruptible": {}, "target": {}, "target_enemy": {}, "leader": {}, "elite": {}, )"
        R"("berserk": {}, "held_back": {}, "statuses": {}}})",
        enemy.index, index_of(enemy.id), enemy.definition->id, json_place(enemy.at), to_u(enemy.height),
        to_u(enemy.definition->half_size), enemy.facing.degrees(), enemy.hp, enemy.max_hp,
        name_of(state_of(enemy.phase)), name_of(enemy.phase), json_name(enemy.clip), enemy.anim_frame,
        enemy.behavior == nullptr ? json_null : in_quotes(enemy.behavior->name),
        attack == nullptr ? json_null : in_quotes(attack->name), attack == nullptr || attack->interruptible,
        index_of_actor(enemy.target, true), index_of_actor(enemy.target, false),
        index_of_actor(enemy.leader, false), enemy.elite, enemy.berserk, enemy.held_back,
        json_list(names_of(enemy.statuses), in_quotes));
}

/// `enemy` and `player` are the event's target or, failing that, its source. `on` says which the target is.
std::string Tracer::event_json(const world::Event& event) const {
    const auto party = [&](bool player) {
        const std::string target = index_of_actor(event.target, player);
        return target != json_null ? target : index_of_actor(event.source, player);
    };
    std::string json =
        fmt::format(R"({{"type": "{}", "enemy": {}, "player": {}, "amount": {}, {})", name_of(event.type),
                    party(false), party(true), event.amount, json_place(event.at));
    if (const auto target = actors_.find(event.target); target != actors_.end()) {
        json += target->second.player
                    ? R"(, "on": "player")"
                    : R"(, "on": "enemy", "by_enemy": )" + index_of_actor(event.source, false);
    }
    if (const auto status = status_of(event)) {
        json += fmt::format(R"(, "status": "{}")", name_of(*status));
    }
    if (const auto element = element_of(event)) {
        json += fmt::format(R"(, "element": "{}")", name_of(*element));
    }
    return json + "}";
}

std::string Tracer::line(const sim::Report& world, std::uint64_t hash, std::span<const world::Event> events) {
    for (const sim::PlayerReport& player : world.players) {
        actors_[player.id] = {true, static_cast<std::uint32_t>(player.seat)};
    }
    for (const sim::EnemyReport& enemy : world.enemies) {
        actors_[enemy.id] = {false, enemy.index};
    }
    const auto projectile_json = [&](const sim::ProjectileReport& shot) {
        return fmt::format(R"({{"enemy": {}, "player": {}, {}, "height": {:.3f}, "lobbed": {}}})",
                           index_of_actor(shot.owner, false), index_of_actor(shot.owner, true),
                           json_place(shot.at), to_u(shot.height), shot.lobbed);
    };
    return fmt::format(
        R"({{"tick": {}, "hash": "{:016x}", "players": {}, "enemies": {}, "projectiles": {}, "events": {}}})",
        world.tick.count, hash, json_list(world.players, player_json),
        json_list(world.enemies, [&](const sim::EnemyReport& enemy) { return enemy_json(enemy); }),
        json_list(world.projectiles, projectile_json),
        json_list(events, [&](const world::Event& event) { return event_json(event); }));
}

} // namespace skerry::scenario
