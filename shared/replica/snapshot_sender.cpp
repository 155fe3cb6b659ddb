#include "shared/replica/snapshot_sender.hpp"

#include "proto/server_message_generated.h"
#include "shared/replica/page_codec.hpp"

#include <algorithm>

// A tick is written in this order, and the page is turned wherever the next thing might not fit:
//
//   docking | players | telegraphs | projectiles | events | drops | props | rooms | blocks of enemies
//
// A list that is cut leaves a span of keys on each page, and the spans cover every key between them. Empty
// lists and empty blocks are written too, because only a page that speaks of a key can say that it is gone.

namespace skerry::replica {
namespace {

/// On how many ticks running an event is sent: at 5% loss, one in 8,000 is missed.
constexpr Ticks event_repeats{3};

// The most that each part of a page takes, with its vtable and padding.
constexpr std::size_t envelope_bytes = 136;
constexpr std::size_t span_bytes = 40;
constexpr std::size_t item_bytes = 168;
constexpr std::size_t block_bytes = 56;
constexpr std::size_t offset_bytes = sizeof(flatbuffers::uoffset_t);
constexpr std::size_t enemy_bytes = sizeof(proto::EnemyTransform) + sizeof(proto::EnemyNet);

/// What the page being written holds so far.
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
};

class PageWriter {
public:
    PageWriter(const State& state, std::uint32_t applied_input)
        : state_(&state), applied_input_(applied_input),
          block_count_(state.enemies.empty() ? 0 : state.enemies.back().slot / slots_per_block + 1) {}

    std::vector<Bytes> write_pages(std::span<const NumberedEvent> events) {
        parts_.docking = write(builder_, state_->docking);
        add_list(state_->players, parts_.players);
        add_list(state_->telegraphs, parts_.telegraphs);
        add_list(state_->projectiles, parts_.projectiles);
        add_events(events);
        add_list(state_->drops, parts_.drops);
        add_run(state_->prop_hits_left, parts_.props);
        add_run(state_->rooms, parts_.rooms);
        add_blocks();
        turn_page();
        return std::move(pages_);
    }

private:
    std::size_t room() const {
        const std::size_t used = builder_.GetSize() + envelope_bytes + parts_.blocks.size() * offset_bytes;
        return net::max_unsequenced_message - std::min(used, net::max_unsequenced_message);
    }

    void make_room(std::size_t bytes) {
        if (room() < bytes) {
            turn_page();
        }
    }

    void turn_page() {
        const auto blocks = builder_.CreateVector(parts_.blocks);
        const auto page = proto::CreatePage(builder_, state_->epoch, state_->tick.count, applied_input_,
                                            static_cast<std::uint16_t>(block_count_), blocks, parts_.docking,
                                            parts_.players, parts_.telegraphs, parts_.projectiles,
                                            parts_.drops, parts_.props, parts_.rooms, parts_.events);
        pages_.push_back(
            finish(builder_, proto::CreateServerMessage(builder_, proto::ServerBody::Page, page.Union())));
        SKERRY_ASSERT(pages_.back().size() <= net::max_unsequenced_message);
        builder_.Clear();
        parts_ = {};
    }

    template <typename Item, typename WireSpan>
    void add_list(const std::vector<Item>& items, Offset<WireSpan>& part) {
        std::uint32_t first = 0;
        std::vector<decltype(write(builder_, items.front()))> written;
        const auto close_span = [&](std::uint32_t last) {
            part = WireSpan::Traits::Create(builder_, first, last, builder_.CreateVector(written));
            written.clear();
        };
        make_room(span_bytes + (items.empty() ? 0 : item_bytes + offset_bytes));
        for (const Item& item : items) {
            if (room() < span_bytes + item_bytes + (written.size() + 1) * offset_bytes) {
                close_span(key_of(item) - 1);
                turn_page();
                first = key_of(item);
            }
            written.push_back(write(builder_, item));
        }
        close_span(std::numeric_limits<std::uint32_t>::max());
    }

    /// Hands `items` to `add` in as few slices as it can, one to a page.
    template <typename Item, typename Add>
    void add_slices(std::span<const Item> items, std::size_t bytes_each, Add add) {
        for (std::size_t first = 0; first < items.size();) {
            make_room(span_bytes + bytes_each);
            const std::size_t count = std::min(items.size() - first, (room() - span_bytes) / bytes_each);
            add(static_cast<std::uint32_t>(first), items.subspan(first, count));
            first += count;
            if (first < items.size()) {
                turn_page();
            }
        }
    }

    template <typename Value>
    void add_run(const std::vector<Value>& values, Offset<proto::Run>& part) {
        add_slices(std::span(values), 1, [&](std::uint32_t first, std::span<const Value> slice) {
            const auto as_byte = [](Value value) { return static_cast<std::uint8_t>(value); };
            part = proto::CreateRun(builder_, first, write_all(builder_, slice, as_byte));
        });
    }

    void add_events(std::span<const NumberedEvent> events) {
        add_slices(events, sizeof(proto::Event), [&](std::uint32_t /*first*/, auto slice) {
            parts_.events = write_all(
                builder_, slice, [&](const NumberedEvent& event) { return to_wire(event, state_->tick); });
        });
    }

    void add_blocks() {
        auto begin = state_->enemies.begin();
        for (std::uint32_t index = 0; index < block_count_; ++index) {
            const auto end = std::find_if(begin, state_->enemies.end(), [&](const Enemy& enemy) {
                return enemy.slot / slots_per_block != index;
            });
            const std::span<const Enemy> enemies(begin, end);
            make_room(block_bytes + enemies.size() * enemy_bytes);
            parts_.blocks.push_back(write_block(builder_, index, enemies));
            begin = end;
        }
    }

    const State* state_;
    std::uint32_t applied_input_;
    std::uint32_t block_count_;
    Builder builder_{2 * net::max_unsequenced_message};
    PageParts parts_;
    std::vector<Bytes> pages_;
};

} // namespace

std::vector<Bytes> SnapshotSender::pages(const State& state, std::span<const world::Event> events,
                                         std::uint32_t applied_input) {
    remember(state, events);
    return PageWriter(state, applied_input).write_pages(recent_events_);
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
