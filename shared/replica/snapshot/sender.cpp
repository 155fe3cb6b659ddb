#include "shared/replica/snapshot/sender.hpp"

#include "shared/replica/pacing/block_scheduler.hpp"
#include "shared/replica/pacing/fair_share.hpp"
#include "shared/replica/pacing/thinned_list.hpp"
#include "shared/replica/packed/ack_tracker.hpp"
#include "shared/replica/snapshot/page_writer.hpp"

#include <algorithm>

// A tick is written in this order:
//
//   docking | players | telegraphs | events | projectiles | drops | props | rooms | blocks of enemies
//
// When it would pass the budget, each kind of thing gets a share, and makes do in its own way:
//
//   telegraphs, projectiles, events   only the nearest are sent
//   blocks                            the nearest are sent most often, and the rest in turn
//   other players, and the scenery    they are sent whole, on fewer ticks

namespace skerry::replica {
namespace {

/// A full block takes this many bytes when plain. A block that would pack to more is sent plain.
constexpr std::size_t plain_block_bytes = slots_per_block * plain_enemy_bytes;

// These rough sizes only share out the budget. Congestion control counts the real bytes.
constexpr std::size_t plain_player_bytes = 72;
constexpr std::size_t plain_telegraph_bytes = 84;
constexpr std::size_t plain_projectile_bytes = 48;
constexpr std::size_t plain_drop_bytes = 28;
constexpr std::size_t packed_event_bytes = 4;
constexpr std::size_t block_header_bytes = 40;

/// However slow the link, events get this much.
constexpr std::size_t least_event_bytes = 96;

/// An event is sent on this many ticks running, so at 5% loss one in 8,000 is missed.
constexpr Ticks event_repeats{3};

/// Brings up to date the events that ride in one client's pages: those of the newest tick and the two before.
/// A tick adds at most `max_events_per_tick`, preferring those of the player in `seat`.
void add_events(std::vector<NumberedEvent>& recent, const State& state, std::span<const world::Event> events,
                Seat seat) {
    std::erase_if(recent, [&](const NumberedEvent& old) {
        return old.tick <= state.tick - event_repeats || old.tick >= state.tick;
    });
    const auto player = std::ranges::find(state.players, seat, &Player::seat);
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
            recent.push_back({state.tick, number++, event});
        }
    }
}

/// Saves up a share of each tick's budget for something that is sent whole or not at all.
class SavedBudget {
public:
    bool afford(std::size_t share, std::size_t bytes) {
        saved_ += share;
        if (!first_ && saved_ < bytes) {
            return false;
        }
        first_ = false;
        saved_ = 0;
        return true;
    }

private:
    std::size_t saved_ = 0;
    bool first_ = true; ///< The first copy is sent at once, because a client cannot draw without it.
};

} // namespace

class SnapshotSender::Impl {
public:
    explicit Impl(Seat seat) : seat_(seat) {}

    std::vector<Bytes> whole_tick(const State& state, std::span<const world::Event> events,
                                  std::uint32_t applied_input) {
        follow_epoch(state);
        add_events(events_, state, events, seat_);
        PageWriter writer(state, applied_input);
        writer.add_docking();
        writer.add_plain(state.players);
        writer.add_plain(state.telegraphs);
        writer.add_plain(std::span(events_));
        writer.add_plain(state.projectiles);
        writer.add_plain(state.drops);
        writer.add_props_and_rooms();
        const auto block_of = [](const Enemy& enemy) { return enemy.slot / slots_per_block; };
        for (std::uint32_t index = 0; index < block_count_of(state); ++index) {
            writer.add_plain(index, std::ranges::equal_range(state.enemies, index, {}, block_of));
        }
        return writer.finish();
    }

    std::vector<Bytes> paced_tick(SnapshotHistory& history, std::span<const world::Event> events,
                                  std::uint32_t applied_input, std::size_t budget) {
        begin(history, events);
        const Plan plan = plan_within(budget);
        const State& state = history.newest();
        const bool thinned = telegraphs_.is_thinned(state) || projectiles_.is_thinned(state);
        held_back = thinned || !plan.players || !plan.scenery || plan.events.size() < events_.size() ||
                    !std::ranges::all_of(blocks_, &BlockScheduler::Block::chosen);
        PageWriter writer(state, applied_input, next_number_, thinned);
        write(writer, plan);
        std::vector<Bytes> pages = writer.finish();
        next_number_ += static_cast<std::uint32_t>(pages.size());
        return pages;
    }

    packed::AckTracker acknowledged;
    bool held_back = false;

private:
    /// Says what a tick has room for, apart from the thinned lists and the chosen blocks.
    struct Plan {
        bool players = true;
        bool scenery = true; ///< Drops, props and rooms.
        std::vector<NumberedEvent> events;
    };
    /// Holds the state that is reset with each epoch.
    struct EpochState {
        std::uint32_t epoch = 0;
        BlockScheduler blocks;
        std::vector<std::size_t> packed_bytes; ///< Of each block, when it was last packed.
        SavedBudget players;
        SavedBudget scenery;
    };

    void follow_epoch(const State& state) {
        if (epoch_state_.epoch != state.epoch) {
            epoch_state_ = {.epoch = state.epoch};
            events_.clear(); // An event's indexes mean nothing in another epoch's catalogue.
        }
    }

    void begin(SnapshotHistory& history, std::span<const world::Event> events) {
        history_ = &history;
        const State& state = history.newest();
        follow_epoch(state);
        add_events(events_, state, events, seat_);
        acknowledged.advance(state.tick, history.length());
        packs_ = acknowledged.any();
        const auto baselines_of = [&](packed::Part part) {
            return packs_ ? std::optional(acknowledged.choose(part)) : std::nullopt;
        };
        telegraphs_.begin(history, baselines_of(packed::telegraphs.part));
        projectiles_.begin(history, baselines_of(packed::projectiles.part));
        const auto own = std::ranges::find(state.players, seat_, &Player::seat);
        own_ = own == state.players.end() ? nullptr : &*own;
    }

    Plan plan_within(std::size_t budget) {
        const State& state = history_->newest();
        const Viewpoint viewer = own_ == nullptr ? Viewpoint{} : Viewpoint{own_->actor_id, own_->motion.at};
        const std::size_t player_bytes = list_bytes(packed::players, plain_player_bytes);
        const std::size_t scenery_bytes =
            list_bytes(packed::drops, plain_drop_bytes) + state.prop_hits_left.size() + state.rooms.size();
        const std::size_t event_bytes = packs_ ? packed_event_bytes : sizeof(proto::Event);
        const std::size_t all_block_bytes = list_blocks();
        const auto [for_players, for_telegraphs, for_projectiles, for_events, for_scenery, for_blocks] =
            fair_shares(budget, std::to_array<Claim>({{player_bytes, 4},
                                                      {telegraphs_.bytes(), 4},
                                                      {projectiles_.bytes(), 2},
                                                      {events_.size() * event_bytes, 1},
                                                      {scenery_bytes, 1},
                                                      {all_block_bytes, 8}}));
        telegraphs_.fit(*history_, for_telegraphs, viewer);
        projectiles_.fit(*history_, for_projectiles, viewer);
        if (for_blocks == all_block_bytes) {
            epoch_state_.blocks.choose_all(blocks_, state.tick);
        } else {
            epoch_state_.blocks.choose(blocks_, *history_, viewer.at, for_blocks, [&](std::uint32_t index) {
                const SnapshotHistory::Packing* const packing = packing_of_block(index);
                return packing != nullptr ? packing->bytes.size() + packed::BundleHeader::bytes
                                          : plain_bytes_of_block(index);
            });
        }
        const std::size_t event_count = std::max(for_events, least_event_bytes) / event_bytes;
        return {epoch_state_.players.afford(for_players, player_bytes),
                epoch_state_.scenery.afford(for_scenery, scenery_bytes),
                event_count < events_.size() ? nearest_of<NumberedEvent>(events_, event_count, viewer)
                                             : events_};
    }

    template <typename Item>
    std::size_t list_bytes(const packed::List<Item>& list, std::size_t plain_bytes) {
        return packs_ ? history_->pack(list.part, acknowledged.choose(list.part)).bytes.size()
                      : (history_->newest().*list.whole).size() * plain_bytes;
    }

    /// Lists the blocks, and estimates their total size without the cost of packing them.
    std::size_t list_blocks() {
        blocks_.assign(block_count_of(history_->newest()), {});
        epoch_state_.packed_bytes.resize(blocks_.size(), plain_block_bytes / 4);
        std::size_t total = 0;
        for (std::uint32_t index = 0; index < blocks_.size(); ++index) {
            const bool has_baseline = acknowledged.choose(packed::first_block_part + index).any();
            blocks_[index].likely_bytes =
                has_baseline ? epoch_state_.packed_bytes[index] : plain_bytes_of_block(index);
            total += blocks_[index].likely_bytes;
        }
        return total;
    }

    std::size_t plain_bytes_of_block(std::uint32_t index) const {
        return block_header_bytes + history_->block(index).size() * plain_enemy_bytes;
    }

    /// Gives null if the block is to be sent plain.
    const SnapshotHistory::Packing* packing_of_block(std::uint32_t index) {
        const packed::Part part = packed::first_block_part + index;
        const packed::Baselines baselines = acknowledged.choose(part);
        if (!baselines.any()) {
            return nullptr;
        }
        const SnapshotHistory::Packing& packing = history_->pack(part, baselines);
        epoch_state_.packed_bytes[index] = std::min(packing.bytes.size(), plain_block_bytes);
        return packing.bytes.size() < plain_block_bytes ? &packing : nullptr;
    }

    void write(PageWriter& writer, const Plan& plan) {
        writer.add_docking();
        if (plan.players) {
            write_list(writer, packed::players);
        } else if (own_ != nullptr) {
            writer.add_plain(*own_);
        }
        write_list(writer, packed::telegraphs.part, telegraphs_);
        if (packs_) {
            writer.add_packed(plan.events);
        } else {
            writer.add_plain(std::span(plan.events));
        }
        write_list(writer, packed::projectiles.part, projectiles_);
        if (plan.scenery) {
            write_list(writer, packed::drops);
            writer.add_props_and_rooms();
        }
        for (std::uint32_t index = 0; index < blocks_.size(); ++index) {
            if (blocks_[index].chosen) {
                write_block(writer, index);
            }
        }
    }

    template <typename Item>
    void write_list(PageWriter& writer, const packed::List<Item>& list) {
        acknowledged.send(list.part);
        if (packs_) {
            writer.add_packed(list.part, history_->pack(list.part, acknowledged.choose(list.part)));
        } else {
            writer.add_plain(history_->newest().*list.whole);
        }
    }

    template <typename Item>
    void write_list(PageWriter& writer, packed::Part part, const ThinnedList<Item>& list) {
        acknowledged.send(part);
        if (packs_) {
            writer.add_packed(part, list.packing(), telegraphs_.items());
        } else {
            writer.add_plain(list.items());
        }
    }

    void write_block(PageWriter& writer, std::uint32_t index) {
        acknowledged.send(packed::first_block_part + index);
        if (const SnapshotHistory::Packing* const packing = packing_of_block(index)) {
            writer.add_packed(packed::first_block_part + index, *packing);
        } else {
            writer.add_plain(index, history_->block(index));
        }
    }

    Seat seat_;
    std::uint32_t next_number_ = 1;
    std::vector<NumberedEvent> events_;
    ThinnedList<Telegraph> telegraphs_{packed::telegraphs, plain_telegraph_bytes};
    ThinnedList<Projectile> projectiles_{packed::projectiles, plain_projectile_bytes};
    EpochState epoch_state_;

    // These members describe the tick being written.
    SnapshotHistory* history_ = nullptr;
    const Player* own_ = nullptr;
    bool packs_ = false; ///< The client has acknowledged something, and so can read packed bytes.
    std::vector<BlockScheduler::Block> blocks_;
};

SnapshotSender::SnapshotSender(Seat seat) : impl_(std::make_unique<Impl>(seat)) {}
SnapshotSender::~SnapshotSender() = default;
SnapshotSender::SnapshotSender(SnapshotSender&& other) noexcept = default;
SnapshotSender& SnapshotSender::operator=(SnapshotSender&& other) noexcept = default;

std::vector<Bytes> SnapshotSender::pages(SnapshotHistory& history, std::span<const world::Event> events,
                                         std::uint32_t applied_input, std::size_t budget) {
    return impl_->paced_tick(history, events, applied_input, budget);
}

std::vector<Bytes> SnapshotSender::pages(const State& state, std::span<const world::Event> events,
                                         std::uint32_t applied_input) {
    return impl_->whole_tick(state, events, applied_input);
}

bool SnapshotSender::held_back() const {
    return impl_->held_back;
}

void SnapshotSender::acknowledge(const Inputs& inputs) {
    acknowledge(inputs.acknowledgements, inputs.known_fields);
}

void SnapshotSender::acknowledge(std::span<const Acknowledgement> acknowledgements,
                                 std::size_t known_fields) {
    if (known_fields < field_count) {
        return;
    }
    for (const Acknowledgement& acknowledgement : acknowledgements) {
        impl_->acknowledged.add(acknowledgement);
    }
}

} // namespace skerry::replica
