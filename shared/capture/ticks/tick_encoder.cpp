#include "shared/capture/summary.hpp"
#include "shared/capture/ticks/tick_codec.hpp"
#include "shared/capture/ticks/tick_lists.hpp"
#include "shared/replica/snapshot/sender.hpp"

namespace skerry::capture {
namespace {

using ticks::put_number;

Bytes land_bytes(const replica::State& state, const replica::Docking& docking) {
    const auto& [cycle, docked_at, departs_at, bank, last_shares] = docking;
    Bytes bytes;
    put_number(bytes, cycle);
    put_number(bytes, docked_at.count);
    put_number(bytes, departs_at ? departs_at->count + 1 : 0);
    put_number(bytes, bank);
    put_number(bytes, last_shares ? last_shares->size() + 1 : 0);
    for (const replica::Share& share : last_shares.value_or(std::vector<replica::Share>{})) {
        put_number(bytes, index_of(share.seat));
        put_number(bytes, share.amount);
    }
    put_number(bytes, state.prop_hits_left.size());
    bytes.insert(bytes.end(), state.prop_hits_left.begin(), state.prop_hits_left.end());
    put_number(bytes, state.rooms.size());
    for (const replica::RoomState room : state.rooms) {
        bytes.push_back(static_cast<std::uint8_t>(room));
    }
    return bytes;
}

/// Chooses the events that deserve a mark, then those of seat 0, whose view a replay begins with, and then
/// the earliest. They stay in their order.
std::vector<world::Event> events_to_keep(const replica::State& state, std::span<const world::Event> events,
                                         MarkDetector& detector) {
    if (events.size() <= replica::max_events_per_tick) {
        return {events.begin(), events.end()};
    }
    const auto own = std::ranges::find(state.players, Seat{}, &replica::Player::seat);
    std::vector<std::pair<int, std::size_t>> ranked;
    for (const world::Event& event : events) {
        const bool is_own =
            own != state.players.end() && (event.source == own->actor_id || event.target == own->actor_id);
        ranked.emplace_back((detector.mark(event) ? 0 : 2) + (is_own ? 0 : 1), ranked.size());
    }
    std::ranges::nth_element(ranked, ranked.begin() + replica::max_events_per_tick);
    ranked.resize(replica::max_events_per_tick);
    std::ranges::sort(ranked, {}, [](const auto& entry) { return entry.second; });
    std::vector<world::Event> kept;
    kept.reserve(ranked.size());
    for (const auto& [rank, index] : ranked) {
        kept.push_back(events[index]);
    }
    return kept;
}

} // namespace

class TickEncoder::Impl {
public:
    explicit Impl(std::size_t most_items_between_keys) : most_items_(most_items_between_keys) {}

    TickRecord encode(const replica::State& state, const replica::Docking& docking,
                      std::span<const world::Event> events, const world::Catalogue& catalogue) {
        TickRecord record{state.tick, is_key_due(state)};
        put_number(record.bytes, record.key ? 0 : (state.tick - *lists_.tick).count);
        if (record.key) {
            put_number(record.bytes, state.epoch);
            put_number(record.bytes, state.tick.count);
            lists_.epoch = state.epoch;
            last_key_ = state.tick;
            items_since_key_ = 0;
        }
        lists_.begin(state.tick, record.key);

        Bytes land = land_bytes(state, docking);
        sections_.add(record.bytes, record.key || land != land_ ? ByteView(land) : ByteView());
        land_ = std::move(land);
        write_events(record, state, events, MarkDetector(catalogue, state));
        const auto write_list = [&](auto& list, const auto& items) {
            list.write(items, record.bytes, sections_);
            items_since_key_ += items.size();
        };
        lists_.for_each_list(state, write_list);
        write_list(lists_.enemies, state.enemies);
        return record;
    }

private:
    bool is_key_due(const replica::State& state) const {
        const bool follows = lists_.tick && *lists_.tick < state.tick && lists_.epoch == state.epoch;
        return !follows || state.tick - last_key_ >= longest_between_keys || items_since_key_ >= most_items_;
    }

    void write_events(TickRecord& record, const replica::State& state, std::span<const world::Event> events,
                      MarkDetector detector) {
        Bytes bytes;
        world::Event before;
        for (const world::Event& event : events_to_keep(state, events, detector)) {
            put_number(bytes, index_of(event.type));
            ticks::write_changes(bytes, event, before);
            before = event;
            if (std::optional<Mark> mark = detector.mark(event)) {
                mark->tick = state.tick;
                record.marks.push_back(std::move(*mark));
            }
        }
        sections_.add(record.bytes, bytes);
    }

    std::size_t most_items_;
    ticks::TickLists lists_;
    ticks::SectionWriter sections_;
    Bytes land_;
    Ticks last_key_;
    std::size_t items_since_key_ = 0;
};

TickEncoder::TickEncoder() = default;
TickEncoder::TickEncoder(std::size_t most_items_between_keys)
    : most_items_between_keys_(most_items_between_keys) {}
TickEncoder::~TickEncoder() = default;
TickEncoder::TickEncoder(TickEncoder&& other) noexcept = default;
TickEncoder& TickEncoder::operator=(TickEncoder&& other) noexcept = default;

TickRecord TickEncoder::encode(const replica::State& state, const replica::Docking& docking,
                               std::span<const world::Event> events, const world::Catalogue& catalogue) {
    if (!impl_) {
        impl_ = std::make_unique<Impl>(most_items_between_keys_);
    }
    return impl_->encode(state, docking, events, catalogue);
}

} // namespace skerry::capture
