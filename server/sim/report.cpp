#include "server/sim/report.hpp"

#include "server/sim/world.hpp"

#include <algorithm>

namespace skerry::sim {
namespace {

PlayerReport report_on(const World& world, const Player& player) {
    return {player.seat,
            player.id,
            player.motion.at,
            player.motion.facing,
            player.vitals.hp,
            stance_of(world, player),
            player.vitals.statuses,
            player.haul,
            player.ready,
            player.view_tick};
}

EnemyReport report_on(const World& world, Index i) {
    const Enemies& enemies = world.enemies;
    const defs::Enemy& kind = *enemies.kinds[i];
    const combat::Fighter& fighter = enemies.fighters[i];
    const ai::Mind& mind = enemies.minds[i];
    const Animation& animation = enemies.animations[i];
    const std::vector<world::Clip>& clips = world.content->models[kind.model].clips;
    const Wearer* const wearer = find_wearer(world, enemies.bodies.id[i]);
    return {.index = enemies.tags[i].spawn_index,
            .id = enemies.bodies.id[i],
            .definition = &kind,
            .at = enemies.bodies.at[i],
            .height = enemies.bodies.height[i],
            .facing = enemies.facings[i],
            .post = mind.post,
            .hp = fighter.vitals.hp,
            .max_hp = fighter.vitals.max_hp,
            .phase = mind.phase,
            .clip = animation.clip == world::ClipId::none ? std::string_view()
                                                          : clips[index_of(animation.clip)].name,
            .anim_frame = animation.frame,
            .behavior =
                mind.behavior == defs::BehaviorId::none ? nullptr : &kind.behaviors[index_of(mind.behavior)],
            .attack = fighter.attacking() ? &combat::attack_of(kind, fighter.run.attack) : nullptr,
            .target = fighter.attacking() ? fighter.run.target : mind.target,
            .leader = mind.leader,
            .blocked_by = enemies.bodies.outcome[i].first_body,
            .statuses = fighter.vitals.statuses,
            .elite = enemies.tags[i].elite,
            .berserk = mind.berserk,
            .held_back = mind.held_back,
            .overlays = overlay_names(*world.content, kind,
                                      wearer != nullptr ? wearer->in_effect : defs::OverlaySet{})};
}

} // namespace

Report report(const World& world) {
    const land::Docking& docking = world.docking;
    Report result{world.now, world.epoch, docking.cycle, docking.land.get(), docking.bank};
    for (const Player& player : world.players) {
        if (player.present) {
            result.players.push_back(report_on(world, player));
        }
    }
    result.definitions = world.content.get();
    result.enemies.reserve(world.enemies.size());
    // Ids rise in the order of spawning.
    std::vector<ActorId> ids = world.enemies.bodies.id;
    std::ranges::sort(ids);
    for (const ActorId id : ids) {
        result.enemies.push_back(report_on(world, world.table.find(id)));
    }
    for (const combat::Projectile& projectile : world.fight.projectiles) {
        result.projectiles.push_back({world.fight.delivery(projectile.delivery).blow.source, projectile.at,
                                      projectile.height, projectile.lobbed()});
    }
    for (const land::RoomProgress& room : docking.rooms) {
        result.rooms_shut.push_back(room.shut);
    }
    return result;
}

Ticks tick_of(const World& world) {
    return world.now;
}

std::uint32_t epoch_of(const World& world) {
    return world.epoch;
}

std::size_t count_living(const World& world) {
    return world.enemies.living;
}

std::optional<PlayerReport> report_player(const World& world, Seat seat) {
    const auto found = std::ranges::find(world.players, seat, &Player::seat);
    return found == world.players.end() || !found->present ? std::nullopt
                                                           : std::optional(report_on(world, *found));
}

ActorId enemy_with_index(const World& world, std::uint32_t index) {
    return world.enemies.spawns.id_of(index);
}

} // namespace skerry::sim
