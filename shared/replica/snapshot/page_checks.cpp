#include "shared/replica/snapshot/page_codec.hpp"

namespace skerry::replica {
namespace {

template <typename Item>
void check_fields(CheckedReader& reader, Item& item) {
    fields<Item>.for_each([&]<typename Row>(const Row& row) {
        auto& value = row.in(item);
        using Value = std::remove_reference_t<decltype(value)>;
        if constexpr (!Row(fields<Item>).unit.name.empty()) {
            for_each_number([&](auto number) { reader.in(number, row.unit); }, value);
        } else if constexpr (std::is_same_v<Value, Vec2>) {
            reader.vec(value);
        } else if constexpr (std::is_same_v<Value, Seat>) {
            reader.seat(raw(value));
        } else if constexpr (std::is_same_v<Value, world::StatusSet>) {
            value.bits &= (1U << count_of<world::Status>)-1;
        } else if constexpr (NamedEnum<Value>) {
            value = known<Value>(value);
        } else {
            static_assert(!std::is_same_v<decltype(number_in(value)), std::int32_t&>,
                          "a signed number could overflow a sum, so its row needs one of the `units`");
        }
    });
}

template <typename Item>
void check_span(CheckedReader& reader, std::optional<Span<Item>>& span) {
    if (!span) {
        return;
    }
    reader.require(span->first <= span->last, "a span ends before it begins");
    std::uint64_t least = span->first;
    for (Item& item : span->items) {
        if constexpr (std::is_same_v<Item, Telegraph>) {
            reader.require(item.starts <= item.hits && item.hits <= item.ends,
                           "a telegraph's times are out of order");
        }
        check_fields(reader, item);
        reader.require(least <= key_of(item) && key_of(item) <= span->last,
                       "a span's items are out of order");
        least = std::uint64_t{key_of(item)} + 1;
    }
}

void check_event(CheckedReader& reader, world::Event& event) {
    using enum world::EventType;
    check_fields(reader, event);
    switch (event.type) {
    case impact: reader.length(event.amount); [[fallthrough]];
    case hit:
    case blocked:
    case damaged: event.detail = world::detail_of(known<world::Element>(event.detail)); break;
    case deflected:
    case leash_reset: event.detail = world::detail_of(known<world::Reason>(event.detail)); break;
    case banked: reader.seat(event.detail); break;
    default: break;
    }
}

/// Says whether this release lacks the event's type, or the enumerator in its detail.
bool is_unknown(const NumberedEvent& numbered) {
    using enum world::EventType;
    const world::Event& event = numbered.event;
    switch (event.type) {
    case suffered:
    case status: return event.detail >= count_of<world::Status>;
    case picked_up: return event.detail >= count_of<world::DropKind>;
    default: return index_of(event.type) >= count_of<world::EventType>;
    }
}

} // namespace

void check_items(CheckedReader& reader, Page& page) {
    for (Span<Enemy>& block : page.blocks) {
        reader.require(block.first / slots_per_block < page.block_count, "a block lies beyond the last");
        for (Enemy& enemy : block.items) {
            check_fields(reader, enemy.net);
        }
    }
    bool all_below = true;
    for (EnemyUpdate& update : page.updates) {
        all_below = all_below && update.enemy.slot / slots_per_block < page.block_count;
        check_fields(reader, update.enemy.net);
    }
    reader.require(all_below, "an enemy lies beyond the last block");
    check_span(reader, page.players);
    check_span(reader, page.telegraphs);
    check_span(reader, page.projectiles);
    check_span(reader, page.drops);
    std::erase_if(page.events, is_unknown);
    for (NumberedEvent& numbered : page.events) {
        check_event(reader, numbered.event);
    }
}

} // namespace skerry::replica
