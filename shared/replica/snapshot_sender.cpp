#include "shared/replica/snapshot_sender.hpp"

#include "shared/replica/page_writer.hpp"

#include <algorithm>

// A tick is written in this order:
//
//   docking | players | telegraphs | events | projectiles | drops | props | rooms | blocks of enemies

namespace skerry::replica {
namespace {

/// On how many ticks running an event is sent: at 5% loss, one in 8,000 is missed.
constexpr Ticks event_repeats{3};

/// Of a full block. One that would pack to more is sent plain.
constexpr std::size_t plain_block_bytes = slots_per_block * plain_enemy_bytes;

template <typename AddList, typename AddEvents, typename AddBlock>
std::vector<Bytes> write_tick(PageWriter& writer, AddList add_list, AddEvents add_events,
                              AddBlock add_block) {
    writer.add_docking();
    add_list(packed::players);
    add_list(packed::telegraphs);
    add_events();
    add_list(packed::projectiles);
    add_list(packed::drops);
    writer.add_props_and_rooms();
    for (std::uint32_t index = 0; index < writer.block_count(); ++index) {
        add_block(index);
    }
    return writer.finish();
}

} // namespace

std::vector<Bytes> SnapshotSender::pages(const State& state, std::span<const world::Event> events,
                                         std::uint32_t applied_input) {
    remember(state, events);
    PageWriter writer(state, applied_input);
    return write_tick(
        writer, [&](const auto& list) { writer.add_plain(state.*list.whole); },
        [&] { writer.add_plain(std::span<const NumberedEvent>(recent_events_)); },
        [&](std::uint32_t index) {
            const auto block_of = [](const Enemy& enemy) { return enemy.slot / slots_per_block; };
            writer.add_plain(index, std::ranges::equal_range(state.enemies, index, {}, block_of));
        });
}

std::vector<Bytes> SnapshotSender::pages(SnapshotHistory& history, std::span<const world::Event> events,
                                         std::uint32_t applied_input) {
    const State& state = history.newest();
    acknowledged_.advance(state.tick, history.length());
    if (!acknowledged_.any()) {
        return pages(state, events, applied_input);
    }
    remember(state, events);
    PageWriter writer(state, applied_input);
    return write_tick(
        writer,
        [&](const auto& list) {
            writer.add_packed(list.part, history.pack(list.part, acknowledged_.choose(list.part)));
        },
        [&] { writer.add_packed(recent_events_); },
        [&](std::uint32_t index) {
            const packed::Part part = packed::first_block_part + index;
            const packed::Baselines baselines = acknowledged_.choose(part);
            const auto* const packing = baselines.any() ? &history.pack(part, baselines) : nullptr;
            if (packing != nullptr && packing->bytes.size() < plain_block_bytes) {
                writer.add_packed(part, *packing);
            } else {
                writer.add_plain(index, history.block(index));
            }
        });
}

void SnapshotSender::acknowledge(std::span<const Acknowledgement> acknowledgements) {
    for (const Acknowledgement& acknowledgement : acknowledgements) {
        acknowledged_.add(acknowledgement);
    }
}

void SnapshotSender::remember(const State& state, std::span<const world::Event> events) {
    // An event's indexes mean nothing in another epoch's catalogue.
    std::erase_if(recent_events_, [&](const NumberedEvent& old) {
        return epoch_ != state.epoch || old.tick <= state.tick - event_repeats || old.tick >= state.tick;
    });
    epoch_ = state.epoch;

    const auto player = std::ranges::find(state.players, seat_, &Player::seat);
    const auto is_own = [&](const world::Event& event) {
        return player != state.players.end() &&
               (event.source == player->actor_id || event.target == player->actor_id);
    };
    const auto own = static_cast<std::size_t>(std::ranges::count_if(events, is_own));
    std::size_t room_for_others = max_events_per_tick - std::min(own, max_events_per_tick);
    std::uint16_t number = 0;
    for (const world::Event& event : events) {
        if (number < max_events_per_tick && (is_own(event) || room_for_others > 0)) {
            room_for_others -= is_own(event) ? 0 : 1;
            recent_events_.push_back({state.tick, number++, event});
        }
    }
}

} // namespace skerry::replica
