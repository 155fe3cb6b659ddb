#include "shared/replica/page_codec.hpp"

#include <algorithm>
#include <bit>

namespace skerry::replica {
namespace {

constexpr std::int32_t max_blocks = max_slots / slots_per_block;
/// Keeps the cost of predicting one step small.
constexpr std::int32_t fastest_ability = 10'000;

world::StatusSet known_statuses(std::uint16_t bits) {
    return {static_cast<std::uint16_t>(bits & ((1U << count_of<world::Status>)-1))};
}

EnemyNet read_item(const proto::EnemyNet& wire) {
    return {.actor_id = ActorId{wire.actor_id()},
            .archetype = world::Archetype{wire.archetype()},
            .phase = known<world::Phase>(wire.phase()),
            .clip = world::ClipId{wire.clip()},
            .anim_frame = wire.anim_frame(),
            .health = wire.health(),
            .statuses = known_statuses(wire.statuses()),
            .tint = known<world::Status>(wire.tint()),
            .elite = (wire.flags() & elite_flag) != 0};
}

Span<Enemy> read_block(Reader& reader, const proto::Block& wire, std::uint32_t block_count) {
    reader.require(wire.index() < block_count, "a block lies beyond the last");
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
    Player player{.seat = reader.seat(wire.seat()),
                  .actor_id = ActorId{wire.actor_id()},
                  .motion = {.at = reader.vec(*wire.at()),
                             .facing = {wire.facing()},
                             .dodge_direction = {wire.dodge_direction()},
                             .dodge_left = reader.duration(wire.dodge_left()),
                             .dodge_cooldown = reader.duration(wire.dodge_cooldown()),
                             .strike_cooldown = reader.duration(wire.strike_cooldown())},
                  .ability = {{reader.in(wire.speed(), {0, fastest_ability}, "speed")}, wire.can_attack()},
                  .stance = known<world::Stance>(wire.stance()),
                  .hp = reader.amount(wire.hp()),
                  .statuses = known_statuses(wire.statuses()),
                  .tint = known<world::Status>(wire.tint()),
                  .haul = reader.amount(wire.haul()),
                  .ready = wire.ready(),
                  .revived_for = reader.duration(wire.revived_for()),
                  .wakes_at = reader.moment(wire.wakes_at())};
    auto cooldowns =
        reader.all(wire.technique_cooldowns(), [&](std::int32_t left) { return reader.duration(left); });
    cooldowns.resize(player.technique_cooldowns.size());
    std::ranges::copy(cooldowns, player.technique_cooldowns.begin());
    return player;
}

Telegraph read_item(Reader& reader, const proto::Telegraph& wire) {
    reader.require(wire.starts() <= wire.hits() && wire.hits() <= wire.ends(),
                   "a telegraph's times are out of order");
    return {.id = wire.id(),
            .attacker = ActorId{wire.attacker()},
            .target = ActorId{wire.target()},
            .shape = reader.shape(*wire.shape()),
            .starts = reader.moment(wire.starts()),
            .hits = reader.moment(wire.hits()),
            .ends = reader.moment(wire.ends()),
            .interruptible = wire.interruptible(),
            .harmless = wire.harmless(),
            .shot = wire.shot(),
            .element = known<world::Element>(wire.element())};
}

Projectile read_item(Reader& reader, const proto::Projectile& wire) {
    return {.id = wire.id(),
            .at = reader.vec(*wire.at()),
            .velocity = reader.vec(*wire.velocity()),
            .height = reader.length(wire.height()),
            .radius = reader.length(wire.radius()),
            .harmless = wire.harmless(),
            .lobbed = wire.lobbed(),
            .element = known<world::Element>(wire.element()),
            .technique = world::TechniqueId{wire.technique()}};
}

Drop read_item(Reader& reader, const proto::Drop& wire) {
    return {wire.id(), known<world::DropKind>(wire.kind()), reader.vec(*wire.at()),
            reader.amount(wire.amount())};
}

template <typename Item, typename WireSpan>
std::optional<Span<Item>> read_span(Reader& reader, const WireSpan* wire) {
    if (wire == nullptr) {
        return std::nullopt;
    }
    reader.require(wire->first() <= wire->last(), "a span ends before it begins");
    std::uint64_t least = wire->first();
    return Span<Item>{wire->first(), wire->last(), reader.all(wire->items(), [&](const auto* entry) {
                          const Item item = read_item(reader, *entry);
                          reader.require(least <= key_of(item) && key_of(item) <= wire->last(),
                                         "a span's items are out of order");
                          least = std::uint64_t{key_of(item)} + 1;
                          return item;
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

/// Absent if this release does not know the type, or the enumerator in the detail.
std::optional<world::Event> read_event(Reader& reader, const proto::Event& wire) {
    using enum world::EventType;
    if (wire.type() > proto::EventType::MAX) {
        return std::nullopt;
    }
    world::Event event{.type = known<world::EventType>(wire.type()),
                       .source = ActorId{wire.source()},
                       .target = ActorId{wire.target()},
                       .at = reader.vec(wire.at()),
                       .amount = reader.amount(wire.amount()),
                       .detail = wire.detail()};
    switch (event.type) {
    case impact: reader.length(event.amount); [[fallthrough]];
    case hit:
    case damaged: event.detail = world::detail_of(known<world::Element>(event.detail)); return event;
    case suffered:
    case status: return event.detail < count_of<world::Status> ? std::optional(event) : std::nullopt;
    case picked_up: return event.detail < count_of<world::DropKind> ? std::optional(event) : std::nullopt;
    case banked: reader.seat(event.detail); return event;
    default: return event;
    }
}

std::vector<NumberedEvent> read_events(Reader& reader, const proto::Page& wire, Ticks tick) {
    std::vector<NumberedEvent> events;
    for (const proto::Event* entry : reader.all(wire.events(), std::identity{})) {
        if (const auto event = read_event(reader, *entry)) {
            events.push_back({tick - Ticks{entry->age()}, entry->number(), *event});
        }
    }
    return events;
}

} // namespace

Page read(Reader& reader, const proto::Page& wire) {
    const Ticks tick = reader.moment(wire.tick());
    const std::uint32_t block_count = reader.in(wire.block_count(), {0, max_blocks}, "block count");
    return {.epoch = wire.epoch(),
            .tick = tick,
            .applied_input = wire.applied_input(),
            .block_count = block_count,
            .blocks = reader.all(wire.blocks(),
                                 [&](const auto* block) { return read_block(reader, *block, block_count); }),
            .docking = read_docking(reader, wire.docking()),
            .players = read_span<Player>(reader, wire.players()),
            .telegraphs = read_span<Telegraph>(reader, wire.telegraphs()),
            .projectiles = read_span<Projectile>(reader, wire.projectiles()),
            .drops = read_span<Drop>(reader, wire.drops()),
            .props = read_run<std::uint8_t>(reader, wire.props(), std::identity{}),
            .rooms = read_run<RoomState>(reader, wire.rooms(),
                                         [](std::uint8_t state) { return known<RoomState>(state); }),
            .events = read_events(reader, wire, tick)};
}

} // namespace skerry::replica
