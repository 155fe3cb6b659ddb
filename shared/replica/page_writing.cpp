#include "proto/server_message_generated.h"
#include "shared/replica/packed/parts.hpp"
#include "shared/replica/page_codec.hpp"

namespace skerry::replica {

Offset<proto::Block> write_block(Builder& builder, std::uint32_t index, std::span<const Enemy> enemies) {
    const auto wire_index = static_cast<std::uint16_t>(index);
    if (enemies.empty()) {
        return proto::CreateBlock(builder, wire_index);
    }
    std::uint32_t live = 0;
    for (const Enemy& enemy : enemies) {
        live |= 1U << (enemy.slot % slots_per_block);
    }
    const auto transforms = write_all(builder, enemies, [](const Enemy& enemy) {
        const EnemyTransform& transform = enemy.transform;
        return proto::EnemyTransform(transform.x, transform.y, transform.height, transform.facing);
    });
    const auto nets = write_all(builder, enemies, [](const Enemy& enemy) {
        const EnemyNet& net = enemy.net;
        return proto::EnemyNet(raw(net.actor_id), raw(net.archetype), net.statuses.bits,
                               to_wire<proto::Phase>(net.phase), raw(net.clip), net.anim_frame, net.health,
                               to_wire<proto::Status>(net.tint), net.elite ? elite_flag : 0);
    });
    return proto::CreateBlock(builder, wire_index, live, transforms, nets);
}

Offset<proto::Player> write(Builder& builder, const Player& player) {
    std::span<const Ticks> cooling = player.technique_cooldowns;
    while (!cooling.empty() && cooling.back() == Ticks{}) {
        cooling = cooling.first(cooling.size() - 1);
    }
    const auto cooldowns = write_all(builder, cooling, [](Ticks left) { return left.count; });
    const world::PlayerMotion& motion = player.motion;
    const proto::Vec2 at = to_wire(motion.at);
    return proto::CreatePlayer(builder, raw(player.seat), raw(player.actor_id), &at, motion.facing.turns,
                               motion.dodge_direction.turns, motion.dodge_left.count,
                               motion.dodge_cooldown.count, motion.strike_cooldown.count,
                               player.ability.speed.permille, player.ability.can_attack,
                               to_wire<proto::Stance>(player.stance), player.hp, player.statuses.bits,
                               to_wire<proto::Status>(player.tint), player.haul, player.ready,
                               player.revived_for.count, player.wakes_at.count, cooldowns);
}

Offset<proto::Telegraph> write(Builder& builder, const Telegraph& telegraph) {
    const auto shape = write(builder, telegraph.shape);
    return proto::CreateTelegraph(builder, telegraph.id, raw(telegraph.attacker), raw(telegraph.target),
                                  shape, telegraph.starts.count, telegraph.hits.count, telegraph.ends.count,
                                  telegraph.interruptible, telegraph.harmless, telegraph.shot,
                                  to_wire<proto::Element>(telegraph.element));
}

Offset<proto::Projectile> write(Builder& builder, const Projectile& projectile) {
    const proto::Vec2 at = to_wire(projectile.at);
    const proto::Vec2 velocity = to_wire(projectile.velocity);
    return proto::CreateProjectile(builder, projectile.id, &at, &velocity, projectile.height,
                                   projectile.radius, projectile.harmless, projectile.lobbed,
                                   to_wire<proto::Element>(projectile.element), raw(projectile.technique));
}

Offset<proto::Drop> write(Builder& builder, const Drop& drop) {
    const proto::Vec2 at = to_wire(drop.at);
    return proto::CreateDrop(builder, drop.id, to_wire<proto::DropKind>(drop.kind), &at, drop.amount);
}

Offset<proto::Docking> write(Builder& builder, const Docking& docking) {
    Offset<flatbuffers::Vector<const proto::Share*>> shares;
    if (docking.last_shares) {
        shares = write_all(builder, *docking.last_shares,
                           [](const Share& share) { return proto::Share(share.amount, raw(share.seat)); });
    }
    proto::DockingBuilder wire(builder);
    wire.add_bank(docking.bank);
    wire.add_cycle(docking.cycle);
    wire.add_docked_at(docking.docked_at.count);
    if (docking.departs_at) {
        wire.add_departs_at(docking.departs_at->count);
    }
    wire.add_last_shares(shares);
    return wire.Finish();
}

proto::Event to_wire(const NumberedEvent& numbered, Ticks page_tick) {
    const world::Event& event = numbered.event;
    return {raw(event.source),
            raw(event.target),
            to_wire(event.at),
            event.amount,
            event.detail,
            numbered.number,
            to_wire<proto::EventType>(event.type),
            static_cast<std::uint8_t>((page_tick - numbered.tick).count)};
}

Bytes finish_page(Builder& builder, const Page& heading, const PageParts& parts) {
    const auto blocks = parts.blocks.empty() ? 0 : builder.CreateVector(parts.blocks);
    const auto packed = parts.packed.empty() ? 0 : builder.CreateVector(parts.packed);
    const auto page =
        proto::CreatePage(builder, heading.epoch, heading.tick.count, heading.applied_input,
                          static_cast<std::uint16_t>(heading.block_count), blocks, parts.docking,
                          parts.players, parts.telegraphs, parts.projectiles, parts.drops, parts.props,
                          parts.rooms, parts.events, packed, heading.primer, heading.number, heading.thinned);
    return finish(builder, proto::CreateServerMessage(builder, proto::ServerBody::Page, page.Union()));
}

Bytes encode_primer(const Page& page) {
    Builder builder;
    PageParts parts;
    for (const Span<Enemy>& block : page.blocks) {
        parts.blocks.push_back(write_block(builder, block.first / slots_per_block, block.items));
    }
    packed::for_each_list([&](const auto& list) {
        if (const auto& span = page.*list.span) {
            std::vector<decltype(write(builder, span->items.front()))> written;
            for (const auto& item : span->items) {
                written.push_back(write(builder, item));
            }
            set_span(builder, parts, span->first, span->last, written);
        }
    });
    return finish_page(
        builder, {.epoch = page.epoch, .tick = page.tick, .block_count = page.block_count, .primer = true},
        parts);
}

} // namespace skerry::replica
