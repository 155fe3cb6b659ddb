#pragma once

#include "proto/snapshot_generated.h"
#include "shared/replica/wire.hpp"

#include <span>

// The items of a page, to and from proto/snapshot.fbs.

namespace skerry::replica {

constexpr std::uint8_t elite_flag = 1;

/// `enemies` are all those in the block, by slot.
Offset<proto::Block> write_block(Builder& builder, std::uint32_t index, std::span<const Enemy> enemies);
Offset<proto::Player> write(Builder& builder, const Player& player);
Offset<proto::Telegraph> write(Builder& builder, const Telegraph& telegraph);
Offset<proto::Projectile> write(Builder& builder, const Projectile& projectile);
Offset<proto::Drop> write(Builder& builder, const Drop& drop);
Offset<proto::Docking> write(Builder& builder, const Docking& docking);
proto::Event to_wire(const NumberedEvent& numbered, Ticks page_tick);

/// Checks all but the indexes into the catalogue, which is the receiver's part.
Page read(Reader& reader, const proto::Page& wire);

} // namespace skerry::replica
