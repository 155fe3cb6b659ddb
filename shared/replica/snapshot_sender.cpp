#include "shared/replica/snapshot_sender.hpp"

#include "shared/replica/pacing/block_scheduler.hpp"
#include "shared/replica/pacing/fair_share.hpp"
#include "shared/replica/pacing/thinned_list.hpp"
#include "shared/replica/packed/acknowledged.hpp"
#include "shared/replica/page_writer.hpp"
#include "shared/replica/recent_events.hpp"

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

/// Of a full block. One that would pack to more is sent plain.
constexpr std::size_t plain_block_bytes = slots_per_block * plain_enemy_bytes;

// About what one of each takes. They only share out the budget: congestion control counts the real bytes.
constexpr std::size_t plain_player_bytes = 72;
constexpr std::size_t plain_telegraph_bytes = 84;
constexpr std::size_t plain_projectile_bytes = 48;
constexpr std::size_t plain_drop_bytes = 28;
constexpr std::size_t packed_event_bytes = 4;
constexpr std::size_t block_heading_bytes = 40;

/// However slow the link, events get this much.
constexpr std::size_t least_event_bytes = 96;

/// For what is sent whole or not at all: it saves up its share of each tick until it can be paid for.
class Savings {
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
    bool first_ = true; ///< A client cannot draw without it, so the first is not waited for.
};

} // namespace

class SnapshotSender::Impl {
public:
    explicit Impl(Seat seat) : seat_(seat) {}

    std::vector<Bytes> whole_tick(const State& state, std::span<const world::Event> events,
                                  std::uint32_t applied_input) {
        events_.add(state, events, seat_);
        PageWriter writer(state, applied_input);
        writer.add_docking();
        writer.add_plain(state.players);
        writer.add_plain(state.telegraphs);
        writer.add_plain(events_.all());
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
        held_back = thinned || !plan.players || !plan.scenery || plan.events.size() < events_.all().size() ||
                    !std::ranges::all_of(blocks_, &BlockScheduler::Block::chosen);
        PageWriter writer(state, applied_input, next_number_, thinned);
        write(writer, plan);
        std::vector<Bytes> pages = writer.finish();
        next_number_ += static_cast<std::uint32_t>(pages.size());
        return pages;
    }

    packed::Acknowledged acknowledged;
    bool held_back = false;

private:
    /// With the thinned lists and the chosen blocks, what a tick has room for.
    struct Plan {
        bool players = true;
        bool scenery = true; ///< Drops, props and rooms.
        std::vector<NumberedEvent> events;
    };
    /// What begins afresh with each epoch.
    struct Turns {
        std::uint32_t epoch = 0;
        BlockScheduler blocks;
        std::vector<std::size_t> packed_bytes; ///< Of each block, when it was last packed.
        Savings players;
        Savings scenery;
    };

    void begin(SnapshotHistory& history, std::span<const world::Event> events) {
        history_ = &history;
        const State& state = history.newest();
        if (turns_.epoch != state.epoch) {
            turns_ = {.epoch = state.epoch};
        }
        events_.add(state, events, seat_);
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
        const Eye eye = own_ == nullptr ? Eye{} : Eye{own_->actor_id, own_->motion.at};
        const std::size_t player_bytes = list_bytes(packed::players, plain_player_bytes);
        const std::size_t scenery_bytes =
            list_bytes(packed::drops, plain_drop_bytes) + state.prop_hits_left.size() + state.rooms.size();
        const std::size_t event_bytes = packs_ ? packed_event_bytes : sizeof(proto::Event);
        const std::size_t all_block_bytes = list_blocks();
        const auto [for_players, for_telegraphs, for_projectiles, for_events, for_scenery, for_blocks] =
            fair_shares(budget, std::to_array<Claim>({{player_bytes, 4},
                                                      {telegraphs_.bytes(), 4},
                                                      {projectiles_.bytes(), 2},
                                                      {events_.all().size() * event_bytes, 1},
                                                      {scenery_bytes, 1},
                                                      {all_block_bytes, 8}}));
        telegraphs_.fit(*history_, for_telegraphs, eye);
        projectiles_.fit(*history_, for_projectiles, eye);
        if (for_blocks == all_block_bytes) {
            turns_.blocks.choose_all(blocks_, state.tick);
        } else {
            turns_.blocks.choose(blocks_, *history_, eye.at, for_blocks, [&](std::uint32_t index) {
                const SnapshotHistory::Packing* const packing = packing_of_block(index);
                return packing != nullptr ? packing->bytes.size() + packed::Heading::bytes
                                          : plain_bytes_of_block(index);
            });
        }
        const std::size_t event_count = std::max(for_events, least_event_bytes) / event_bytes;
        return {turns_.players.afford(for_players, player_bytes),
                turns_.scenery.afford(for_scenery, scenery_bytes),
                event_count < events_.all().size() ? nearest_of(events_.all(), event_count, eye)
                                                   : std::vector(events_.all().begin(), events_.all().end())};
    }

    template <typename Item>
    std::size_t list_bytes(const packed::List<Item>& list, std::size_t plain_bytes) {
        return packs_ ? history_->pack(list.part, acknowledged.choose(list.part)).bytes.size()
                      : (history_->newest().*list.whole).size() * plain_bytes;
    }

    /// Gives about what they would all take, without the cost of packing them.
    std::size_t list_blocks() {
        blocks_.assign(block_count_of(history_->newest()), {});
        turns_.packed_bytes.resize(blocks_.size(), plain_block_bytes / 4);
        std::size_t total = 0;
        for (std::uint32_t index = 0; index < blocks_.size(); ++index) {
            const bool has_baseline = acknowledged.choose(packed::first_block_part + index).any();
            blocks_[index].likely_bytes =
                has_baseline ? turns_.packed_bytes[index] : plain_bytes_of_block(index);
            total += blocks_[index].likely_bytes;
        }
        return total;
    }

    std::size_t plain_bytes_of_block(std::uint32_t index) const {
        return block_heading_bytes + history_->block(index).size() * plain_enemy_bytes;
    }

    /// Null if it is to be sent plain.
    const SnapshotHistory::Packing* packing_of_block(std::uint32_t index) {
        const packed::Part part = packed::first_block_part + index;
        const packed::Baselines baselines = acknowledged.choose(part);
        if (!baselines.any()) {
            return nullptr;
        }
        const SnapshotHistory::Packing& packing = history_->pack(part, baselines);
        turns_.packed_bytes[index] = std::min(packing.bytes.size(), plain_block_bytes);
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
    RecentEvents events_;
    ThinnedList<Telegraph> telegraphs_{packed::telegraphs, plain_telegraph_bytes};
    ThinnedList<Projectile> projectiles_{packed::projectiles, plain_projectile_bytes};
    Turns turns_;

    // These are of the tick being written.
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

void SnapshotSender::acknowledge(std::span<const Acknowledgement> acknowledgements) {
    for (const Acknowledgement& acknowledgement : acknowledgements) {
        impl_->acknowledged.add(acknowledgement);
    }
}

} // namespace skerry::replica
