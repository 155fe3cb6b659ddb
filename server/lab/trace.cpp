#include "server/lab/trace.hpp"

#include "server/scenario/fact.hpp"

#include <fmt/format.h>

namespace skerry::lab {
namespace {

Json traced_length(Length length) {
    return verbatim(fmt::format("{:.3f}", core::to_u(length)));
}

Json traced_angle(Angle angle) {
    return verbatim(fmt::format("{:.2f}", angle.degrees()));
}

Json player_json(const sim::PlayerReport& player) {
    return {{"index", player.seat},
            {"actor_id", player.id},
            {"x", traced_length(player.at.x)},
            {"y", traced_length(player.at.y)},
            {"facing", traced_angle(player.facing)},
            {"hp", player.hp},
            {"stance", name_of(player.stance)},
            {"haul", player.haul},
            {"statuses", scenario::names_of(player.statuses)}};
}

} // namespace

Json Tracer::index_of_actor(ActorId actor, bool player) const {
    const auto found = actors_.find(actor);
    return found != actors_.end() && found->second.player == player ? Json(found->second.index) : Json();
}

Json Tracer::enemy_json(const sim::EnemyReport& enemy) const {
    return {{"index", enemy.index},
            {"actor_id", enemy.id},
            {"id", enemy.definition->id},
            {"x", traced_length(enemy.at.x)},
            {"y", traced_length(enemy.at.y)},
            {"height", traced_length(enemy.height)},
            {"half_size", traced_length(enemy.definition->half_size)},
            {"facing", traced_angle(enemy.facing)},
            {"hp", enemy.hp},
            {"max_hp", enemy.max_hp},
            {"state", name_of(state_of(enemy.phase))},
            {"phase", name_of(enemy.phase)},
            {"clip", enemy.clip.empty() ? Json() : Json(enemy.clip)},
            {"anim_frame", enemy.anim_frame},
            {"behavior", enemy.behavior == nullptr ? Json() : Json(enemy.behavior->name)},
            {"attack", enemy.attack == nullptr ? Json() : Json(enemy.attack->name)},
            {"interruptible", enemy.attack == nullptr || enemy.attack->interruptible},
            {"target", index_of_actor(enemy.target, true)},
            {"target_enemy", index_of_actor(enemy.target, false)},
            {"leader", index_of_actor(enemy.leader, false)},
            {"elite", enemy.elite},
            {"berserk", enemy.berserk},
            {"held_back", enemy.held_back},
            {"statuses", scenario::names_of(enemy.statuses)},
            {"overlays", enemy.overlays}};
}

/// `enemy` and `player` are the event's target or, failing that, its source. `on` says which the target is.
Json Tracer::event_json(const world::Event& event) const {
    const auto party = [&](bool player) {
        const Json target = index_of_actor(event.target, player);
        return target.is_null() ? index_of_actor(event.source, player) : target;
    };
    Json json{{"type", name_of(event.type)},    {"enemy", party(false)},
              {"player", party(true)},          {"amount", event.amount},
              {"x", traced_length(event.at.x)}, {"y", traced_length(event.at.y)}};
    if (const auto target = actors_.find(event.target); target != actors_.end()) {
        json["on"] = target->second.player ? "player" : "enemy";
        if (!target->second.player) {
            json["by_enemy"] = index_of_actor(event.source, false);
        }
    }
    if (const auto status = scenario::status_of(event)) {
        json["status"] = name_of(*status);
    }
    if (const auto reason = scenario::reason_of(event)) {
        json["reason"] = name_of(*reason);
    }
    if (const auto element = scenario::element_of(event)) {
        json["element"] = name_of(*element);
    }
    return json;
}

std::string Tracer::line(const sim::Report& world, std::uint64_t hash, std::span<const world::Event> events) {
    Json json{{"tick", world.tick.count}, {"hash", fmt::format("{:016x}", hash)}};
    for (const char* list : {"players", "enemies", "projectiles", "events"}) {
        json[list] = Json::array();
    }
    for (const sim::PlayerReport& player : world.players) {
        actors_[player.id] = {true, static_cast<std::uint32_t>(player.seat)};
        json["players"].push_back(player_json(player));
    }
    for (const sim::EnemyReport& enemy : world.enemies) {
        actors_[enemy.id] = {false, enemy.index};
    }
    for (const sim::EnemyReport& enemy : world.enemies) {
        json["enemies"].push_back(enemy_json(enemy));
    }
    for (const sim::ProjectileReport& shot : world.projectiles) {
        json["projectiles"].push_back({{"enemy", index_of_actor(shot.owner, false)},
                                       {"player", index_of_actor(shot.owner, true)},
                                       {"x", traced_length(shot.at.x)},
                                       {"y", traced_length(shot.at.y)},
                                       {"height", traced_length(shot.height)},
                                       {"lobbed", shot.lobbed}});
    }
    for (const world::Event& event : events) {
        json["events"].push_back(event_json(event));
    }
    std::string text;
    append_spaced(text, json);
    return text;
}

} // namespace skerry::lab
