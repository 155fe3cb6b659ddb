#include "shared/replica/snapshot/page_codec.hpp"

#include "proto/server_message_generated.h"
#include "shared/replica/packed/parts.hpp"
#include "shared/replica/snapshot/item_codec.hpp"

#include <bit>

namespace skerry::replica {
namespace {

using EnemyNetCodec = ItemCodec<EnemyNet, proto::EnemyNet>;

// Stored captures and released clients fix these sizes. More about each enemy than fits must go in a new
// vector beside Block.nets, which `write_block` and `read_block` then convert by hand.
static_assert(sizeof(proto::EnemyTransform) == 6 && sizeof(proto::EnemyNet) == 16 &&
                  sizeof(proto::Event) == 28,
              "a struct of the schema cannot grow beyond its padding");

Span<Enemy> read_block(CheckedReader& reader, const proto::Block& wire) {
    const std::uint32_t first = wire.index() * slots_per_block;
    Span<Enemy> block{.first = first, .last = first + slots_per_block - 1};
    const auto count = static_cast<std::size_t>(std::popcount(wire.live()));
    if (!reader.require(VectorLength(wire.transforms()) == count && VectorLength(wire.nets()) == count,
                        "a block's enemies do not match its live slots")) {
        return block;
    }
    std::uint32_t unread = wire.live();
    flatbuffers::uoffset_t index = 0;
    block.items = reader.all(wire.nets(), [&](const proto::EnemyNet* net) {
        const proto::EnemyTransform& transform = *wire.transforms()->Get(index++);
        const auto slot = static_cast<std::uint32_t>(first + std::countr_zero(unread));
        unread &= unread - 1;
        return Enemy{slot,
                     {transform.x(), transform.y(), transform.height(), transform.facing()},
                     EnemyNetCodec::read(reader, *net)};
    });
    return block;
}

template <typename Item, typename WireSpan>
std::optional<Span<Item>> read_span(CheckedReader& reader, const WireSpan* wire) {
    if (wire == nullptr) {
        return std::nullopt;
    }
    const auto read_item = [&]<typename Wire>(const Wire* item) {
        return ItemCodec<Item, Wire>::read(reader, *item);
    };
    return Span<Item>{wire->first(), wire->last(), reader.all(wire->items(), read_item)};
}

template <typename Value, typename Read>
Run<Value> read_run(CheckedReader& reader, const proto::Run* wire, Read read_value) {
    return wire == nullptr ? Run<Value>{} : Run<Value>{wire->first(), reader.all(wire->values(), read_value)};
}

std::optional<Docking> read_docking(CheckedReader& reader, const proto::Docking* wire) {
    if (wire == nullptr) {
        return std::nullopt;
    }
    Docking docking{
        .cycle = wire->cycle(), .docked_at = reader.moment(wire->docked_at()), .bank = wire->bank()};
    if (wire->departs_at()) {
        docking.departs_at = reader.moment(*wire->departs_at());
    }
    if (wire->last_shares() != nullptr) {
        docking.last_shares = reader.all(wire->last_shares(), [&](const proto::Share* share) {
            return Share{reader.seat(share->seat()), reader.amount(share->amount())};
        });
    }
    return docking;
}

NumberedEvent read_event(const proto::Event& wire, Ticks page_tick) {
    return {page_tick - Ticks{wire.age()},
            wire.number(),
            {.type = world::EventType{raw(wire.type())},
             .source = ActorId{wire.source()},
             .target = ActorId{wire.target()},
             .at = {wire.at().x(), wire.at().y()},
             .amount = wire.amount(),
             .detail = wire.detail()}};
}

} // namespace

Page read(CheckedReader& reader, const proto::Page& wire) {
    const Ticks tick = reader.moment(wire.tick());
    Page page{
        .epoch = wire.epoch(),
        .tick = tick,
        .applied_input = wire.applied_input(),
        .block_count =
            static_cast<std::uint32_t>(reader.in(wire.block_count(), {0, max_blocks}, "block count")),
        .blocks = reader.all(wire.blocks(), [&](const auto* block) { return read_block(reader, *block); }),
        .docking = read_docking(reader, wire.docking()),
        .players = read_span<Player>(reader, wire.players()),
        .telegraphs = read_span<Telegraph>(reader, wire.telegraphs()),
        .projectiles = read_span<Projectile>(reader, wire.projectiles()),
        .drops = read_span<Drop>(reader, wire.drops()),
        .props = read_run<std::uint8_t>(reader, wire.props(), std::identity{}),
        .rooms = read_run<RoomState>(reader, wire.rooms(),
                                     [](std::uint8_t state) { return known<RoomState>(state); }),
        .events = reader.all(wire.events(), [&](const auto* event) { return read_event(*event, tick); }),
        .primer = wire.primer(),
        .number = wire.number(),
        .thinned = wire.thinned()};
    if (const auto* packed = wire.packed();
        packed != nullptr &&
        reader.require(packed->size() <= net::max_unsequenced_message, "it packs too much")) {
        page.packed.assign(packed->data(), packed->data() + packed->size());
    }
    check_items(reader, page);
    return page;
}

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
        const auto& [x, y, height, facing] = enemy.transform;
        return proto::EnemyTransform(x, y, height, facing);
    });
    const auto nets = write_all(builder, enemies,
                                [&](const Enemy& enemy) { return EnemyNetCodec::write(builder, enemy.net); });
    return proto::CreateBlock(builder, wire_index, live, transforms, nets);
}

Offset<proto::Player> write(Builder& builder, const Player& player) {
    return ItemCodec<Player, proto::Player>::write(builder, player);
}

Offset<proto::Telegraph> write(Builder& builder, const Telegraph& telegraph) {
    return ItemCodec<Telegraph, proto::Telegraph>::write(builder, telegraph);
}

Offset<proto::Projectile> write(Builder& builder, const Projectile& projectile) {
    return ItemCodec<Projectile, proto::Projectile>::write(builder, projectile);
}

Offset<proto::Drop> write(Builder& builder, const Drop& drop) {
    return ItemCodec<Drop, proto::Drop>::write(builder, drop);
}

Offset<proto::Docking> write(Builder& builder, const Docking& docking) {
    static_assert(proto::Docking::Traits::fields_number == 5, "write and read the schema's new field");
    const auto& [cycle, docked_at, departs_at, bank, last_shares] = docking;
    const auto write_share = [](const Share& share) { return proto::Share(share.amount, raw(share.seat)); };
    const auto shares = last_shares ? write_all(builder, *last_shares, write_share) : 0;
    proto::DockingBuilder wire(builder);
    wire.add_bank(bank);
    wire.add_cycle(cycle);
    wire.add_docked_at(docked_at.count);
    if (departs_at) {
        wire.add_departs_at(departs_at->count);
    }
    wire.add_last_shares(shares);
    return wire.Finish();
}

proto::Event to_wire(const NumberedEvent& numbered, Ticks page_tick) {
    const auto& [type, source, target, at, amount, detail] = numbered.event;
    const auto age = static_cast<std::uint8_t>((page_tick - numbered.tick).count);
    return {raw(source),
            raw(target),
            to_wire(at),
            amount,
            detail,
            numbered.number,
            to_wire<proto::EventType>(type),
            age};
}

Bytes finish_page(Builder& builder, const Page& header, const PageParts& parts) {
    const auto blocks = parts.blocks.empty() ? 0 : builder.CreateVector(parts.blocks);
    const auto packed = parts.packed.empty() ? 0 : builder.CreateVector(parts.packed);
    const auto page =
        proto::CreatePage(builder, header.epoch, header.tick.count, header.applied_input,
                          static_cast<std::uint16_t>(header.block_count), blocks, parts.docking,
                          parts.players, parts.telegraphs, parts.projectiles, parts.drops, parts.props,
                          parts.rooms, parts.events, packed, header.primer, header.number, header.thinned);
    return finish(builder, proto::CreateServerMessage(builder, proto::ServerBody::Page, page.Union()));
}

Bytes encode_primer(const Page& page) {
    Builder builder;
    PageParts parts{.packed = page.packed};
    for (const Span<Enemy>& block : page.blocks) {
        parts.blocks.push_back(write_block(builder, block.first / slots_per_block, block.items));
    }
    packed::for_each_list([&](const auto& list) {
        if (const auto& span = page.*list.span) {
            const auto write_item = [&](const auto& item) { return write(builder, item); };
            set_span(builder, parts, span->first, span->last, write_all(builder, span->items, write_item));
        }
    });
    return finish_page(
        builder, {.epoch = page.epoch, .tick = page.tick, .block_count = page.block_count, .primer = true},
        parts);
}

} // namespace skerry::replica
