#include "shared/replica/page_checks.hpp"
#include "shared/replica/page_codec.hpp"

#include <algorithm>
#include <bit>

namespace skerry::replica {
namespace {

Vec2 vec_of(const proto::Vec2& wire) {
    return {wire.x(), wire.y()};
}

EnemyNet read_item(const proto::EnemyNet& wire) {
    return {.actor_id = ActorId{wire.actor_id()},
            .archetype = world::Archetype{wire.archetype()},
            .phase = world::Phase{raw(wire.phase())},
            .clip = world::ClipId{wire.clip()},
            .anim_frame = wire.anim_frame(),
            .health = wire.health(),
            .statuses = {wire.statuses()},
            .tint = world::Status{raw(wire.tint())},
            .elite = (wire.flags() & elite_flag) != 0};
}

Span<Enemy> read_block(Reader& reader, const proto::Block& wire) {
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
        const auto slot = static_cast<std::uint16_t>(first + std::countr_zero(unread));
        unread &= unread - 1;
        return Enemy{
            slot, {transform.x(), transform.y(), transform.height(), transform.facing()}, read_item(*net)};
    });
    return block;
}

Player read_item(Reader& reader, const proto::Player& wire) {
    Player player{.seat = Seat{wire.seat()},
                  .actor_id = ActorId{wire.actor_id()},
                  .motion = {.at = vec_of(*wire.at()),
                             .facing = {wire.facing()},
                             .dodge_direction = {wire.dodge_direction()},
                             .dodge_left = {wire.dodge_left()},
                             .dodge_cooldown = {wire.dodge_cooldown()},
                             .strike_cooldown = {wire.strike_cooldown()}},
                  .ability = {{wire.speed()}, wire.can_attack()},
                  .stance = world::Stance{raw(wire.stance())},
                  .hp = wire.hp(),
                  .statuses = {wire.statuses()},
                  .tint = world::Status{raw(wire.tint())},
                  .haul = wire.haul(),
                  .ready = wire.ready(),
                  .revived_for = {wire.revived_for()},
                  .wakes_at = {wire.wakes_at()}};
    auto cooldowns = reader.all(wire.technique_cooldowns(), [](std::int32_t left) { return Ticks{left}; });
    cooldowns.resize(player.technique_cooldowns.size());
    std::ranges::copy(cooldowns, player.technique_cooldowns.begin());
    return player;
}

Telegraph read_item(Reader& reader, const proto::Telegraph& wire) {
    return {.id = wire.id(),
            .attacker = ActorId{wire.attacker()},
            .target = ActorId{wire.target()},
            .shape = reader.shape(*wire.shape()),
            .starts = {wire.starts()},
            .hits = {wire.hits()},
            .ends = {wire.ends()},
            .interruptible = wire.interruptible(),
            .harmless = wire.harmless(),
            .shot = wire.shot(),
            .element = world::Element{raw(wire.element())}};
}

Projectile read_item(Reader& /*reader*/, const proto::Projectile& wire) {
    return {.id = wire.id(),
            .at = vec_of(*wire.at()),
            .velocity = vec_of(*wire.velocity()),
            .height = wire.height(),
            .radius = wire.radius(),
            .harmless = wire.harmless(),
            .lobbed = wire.lobbed(),
            .element = world::Element{raw(wire.element())},
            .technique = world::TechniqueId{wire.technique()}};
}

Drop read_item(Reader& /*reader*/, const proto::Drop& wire) {
    return {wire.id(), world::DropKind{raw(wire.kind())}, vec_of(*wire.at()), wire.amount()};
}

template <typename Item, typename WireSpan>
std::optional<Span<Item>> read_span(Reader& reader, const WireSpan* wire) {
    if (wire == nullptr) {
        return std::nullopt;
    }
    return Span<Item>{wire->first(), wire->last(), reader.all(wire->items(), [&](const auto* entry) {
                          return read_item(reader, *entry);
                      })};
}

template <typename Value, typename Read>
Run<Value> read_run(Reader& reader, const proto::Run* wire, Read read_value) {
    return wire == nullptr ? Run<Value>{} : Run<Value>{wire->first(), reader.all(wire->values(), read_value)};
}

std::optional<Docking> read_docking(Reader& reader, const proto::Docking* wire) {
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
             .at = vec_of(wire.at()),
             .amount = wire.amount(),
             .detail = wire.detail()}};
}

} // namespace

Page read(Reader& reader, const proto::Page& wire) {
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

} // namespace skerry::replica
