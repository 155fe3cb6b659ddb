#pragma once

#include "proto/snapshot_generated.h"
#include "shared/replica/wire.hpp"

#include <span>

// The items of a page, to and from proto/snapshot.fbs.

namespace skerry::replica {

constexpr std::uint8_t elite_flag = 1;
constexpr std::size_t plain_enemy_bytes = sizeof(proto::EnemyTransform) + sizeof(proto::EnemyNet);

/// `enemies` are all those in the block, by slot.
Offset<proto::Block> write_block(Builder& builder, std::uint32_t index, std::span<const Enemy> enemies);
Offset<proto::Player> write(Builder& builder, const Player& player);
Offset<proto::Telegraph> write(Builder& builder, const Telegraph& telegraph);
Offset<proto::Projectile> write(Builder& builder, const Projectile& projectile);
Offset<proto::Drop> write(Builder& builder, const Drop& drop);
Offset<proto::Docking> write(Builder& builder, const Docking& docking);
proto::Event to_wire(const NumberedEvent& numbered, Ticks page_tick);

/// What a page holds, already in its builder.
struct PageParts {
    std::vector<Offset<proto::Block>> blocks;
    Offset<proto::Docking> docking;
    Offset<proto::PlayerSpan> players;
    Offset<proto::TelegraphSpan> telegraphs;
    Offset<proto::ProjectileSpan> projectiles;
    Offset<proto::DropSpan> drops;
    Offset<proto::Run> props;
    Offset<proto::Run> rooms;
    Offset<flatbuffers::Vector<const proto::Event*>> events;
    Bytes packed;
};

/// Sets the page's span of whichever list these are items of.
template <typename WireItem>
void set_span(Builder& builder, PageParts& parts, std::uint32_t first, std::uint32_t last,
              const std::vector<Offset<WireItem>>& items) {
    const auto written = builder.CreateVector(items);
    if constexpr (std::is_same_v<WireItem, proto::Player>) {
        parts.players = proto::CreatePlayerSpan(builder, first, last, written);
    } else if constexpr (std::is_same_v<WireItem, proto::Telegraph>) {
        parts.telegraphs = proto::CreateTelegraphSpan(builder, first, last, written);
    } else if constexpr (std::is_same_v<WireItem, proto::Projectile>) {
        parts.projectiles = proto::CreateProjectileSpan(builder, first, last, written);
    } else {
        parts.drops = proto::CreateDropSpan(builder, first, last, written);
    }
}

/// The whole message. Of `heading` it takes only the figures, not the items.
Bytes finish_page(Builder& builder, const Page& heading, const PageParts& parts);
/// Of the page's blocks and spans.
Bytes encode_primer(const Page& page);

/// Checks all but the indexes into the catalogue, which is the receiver's part.
Page read(Reader& reader, const proto::Page& wire);

} // namespace skerry::replica
