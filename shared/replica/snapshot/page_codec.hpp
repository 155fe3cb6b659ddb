#pragma once

#include "proto/snapshot_generated.h"
#include "shared/replica/flatbuffer_io.hpp"

#include <span>

// These functions convert a page and its contents to and from proto/snapshot.fbs.

namespace skerry::replica {

constexpr std::size_t plain_enemy_bytes = sizeof(proto::EnemyTransform) + sizeof(proto::EnemyNet);

/// `enemies` are all those in the block, by slot.
Offset<proto::Block> write_block(Builder& builder, std::uint32_t index, std::span<const Enemy> enemies);
Offset<proto::Player> write(Builder& builder, const Player& player);
Offset<proto::Telegraph> write(Builder& builder, const Telegraph& telegraph);
Offset<proto::Projectile> write(Builder& builder, const Projectile& projectile);
Offset<proto::Drop> write(Builder& builder, const Drop& drop);
Offset<proto::Docking> write(Builder& builder, const Docking& docking);
proto::Event to_wire(const NumberedEvent& numbered, Ticks page_tick);

/// Holds the offsets of the parts of a page that have been written to its builder.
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

/// Writes the span of whichever list these items belong to, and notes it in `parts`.
template <typename WireItem>
void set_span(Builder& builder, PageParts& parts, std::uint32_t first, std::uint32_t last,
              Offset<flatbuffers::Vector<Offset<WireItem>>> written) {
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

/// Finishes the message. It takes only the numbers and flags from `header`, and the items from `parts`.
Bytes finish_page(Builder& builder, const Page& header, const PageParts& parts);
/// Encodes the page's blocks, spans and packed bytes as a primer, which a decoder remembers but does not
/// show.
Bytes encode_primer(const Page& page);

/// Reads a page and checks everything but its indexes into the catalogue, which SnapshotReceiver checks.
Page read(CheckedReader& reader, const proto::Page& wire);
/// Makes a page's items safe to compute with, whether they came plain or packed. A number out of range fails
/// the reader, and an enumerator that this release does not know is replaced by one that it does.
void check_items(CheckedReader& reader, Page& page);

} // namespace skerry::replica
