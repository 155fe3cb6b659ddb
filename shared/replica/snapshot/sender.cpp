#include "shared/replica/snapshot/sender.hpp"

#include "shared/replica/pacing/enemy_feed.hpp"
#include "shared/replica/pacing/fair_share.hpp"
#include "shared/replica/pacing/thinned_list.hpp"
#include "shared/replica/packed/ack_tracker.hpp"
#include "shared/replica/snapshot/page_writer.hpp"

#include <algorithm>

// A tick is written in this order:
//
//   docking | players | telegraphs | events | projectiles | drops | props | rooms | enemies
//
// When it would pass the budget, each kind of thing gets a share, and makes do in its own way:
//
//   telegraphs, projectiles, events   only the nearest are sent
//   enemies                           the nearest are sent most often, and the rest in turn
//   other players, and the scenery    they are sent on fewer ticks

namespace skerry::replica {
namespace {

// These rough sizes only share out the budget. Congestion control counts the real bytes.
constexpr std::size_t plain_player_bytes = 72;
constexpr std::size_t plain_telegraph_bytes = 84;
constexpr std::size_t plain_projectile_bytes = 48;
constexpr std::size_t plain_drop_bytes = 28;
constexpr std::size_t packed_event_bytes = 4;

/// However slow the link, events get this much.
constexpr std::size_t least_event_bytes = 96;

/// What is saved up for is sent at once, so it must stay small enough for the host to let it through. Drops
/// are thinned to this, or to a third of the budget, and plain players are sent this many at a time.
constexpr std::size_t drop_burst_bytes = 400;
constexpr std::size_t plain_player_burst = 12;

/// An event is sent on this many ticks running, so at 5% loss one in 8,000 is missed.
constexpr Ticks event_repeats{3};

const Player* player_in(const State& state, Seat seat) {
    const auto found = std::ranges::find(state.players, seat, &Player::seat);
    return found == state.players.end() ? nullptr : &*found;
}

Viewpoint viewpoint_of(const Player* player) {
    return player == nullptr ? Viewpoint{} : Viewpoint{player->actor_id, player->motion.at};
}

/// Brings up to date the events that ride in one client's pages: those of the newest tick and the two before.
void add_events(std::vector<NumberedEvent>& recent, Ticks tick, std::span<const world::Event> events,
                const Viewpoint& viewer) {
    std::erase_if(recent, [&](const NumberedEvent& old) {
        return old.tick <= tick - event_repeats || old.tick >= tick;
    });
    std::vector<world::Event> nearest;
    if (events.size() > max_events_per_tick) {
        nearest = Nearest(events, viewer).keep(max_events_per_tick);
        events = nearest;
    }
    for (std::uint16_t number = 0; const world::Event& event : events) {
        recent.push_back({tick, number++, event});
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
        begin(state, events);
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

    std::vector<Bytes> paced_tick(const SnapshotHistory& history, std::span<const world::Event> events,
                                  std::uint32_t applied_input, std::size_t budget) {
        history_ = &history;
        const State& state = history.newest();
        begin(state, events);
        acknowledged_.advance(state.tick, history.length(), history.block_length());
        packs_ = acknowledged_.any();
        held_back = true;
        if (budget == 0) {
            return {};
        }
        const Plan plan = plan_within(budget);
        const bool thinned = telegraphs_.is_thinned() || projectiles_.is_thinned() || drops_.is_thinned();
        PageWriter writer(state, applied_input, next_number_, thinned);
        write_lists(writer, plan);
        const bool all_enemies = epoch_state_.enemies.write(writer, viewer_.at, plan.enemy_bytes, budget);
        held_back =
            thinned || !plan.players || !plan.scenery || plan.events.size() < events_.size() || !all_enemies;
        std::vector<Bytes> pages = writer.finish();
        next_number_ += static_cast<std::uint32_t>(pages.size());
        return pages;
    }

    void acknowledge(const Acknowledgement& acknowledgement) {
        acknowledged_.add(acknowledgement);
        epoch_state_.enemies.acknowledge(acknowledgement);
    }

    Staleness staleness(const State& state) const {
        return state.epoch == epoch_state_.epoch ? epoch_state_.enemies.staleness(state) : Staleness{};
    }

    bool held_back = false;
    bool takes_updates = false;

private:
    /// Says what a tick has room for, apart from the thinned lists.
    struct Plan {
        bool players = true;
        bool some_players = false; ///< There is no room for them all at once.
        bool scenery = true;       ///< Drops, props and rooms.
        std::vector<NumberedEvent> events;
        std::size_t enemy_bytes = 0;
    };
    /// Holds the state that is reset with each epoch.
    struct EpochState {
        std::uint32_t epoch = 0;
        EnemyFeed enemies;
        SavedBudget players;
        SavedBudget scenery;
    };

    void begin(const State& state, std::span<const world::Event> events) {
        if (epoch_state_.epoch != state.epoch) {
            epoch_state_ = {.epoch = state.epoch};
            events_.clear(); // An event's indexes mean nothing in another epoch's catalogue.
        }
        own_ = player_in(state, seat_);
        viewer_ = viewpoint_of(own_);
        add_events(events_, state.tick, events, viewer_);
    }

    std::optional<packed::Baselines> baselines_of(packed::Part part) {
        return packs_ ? std::optional(acknowledged_.choose(part)) : std::nullopt;
    }

    Plan plan_within(std::size_t budget) {
        const SnapshotHistory& history = *history_;
        const State& state = history.newest();
        const std::size_t all_player_bytes =
            packs_ ? packed_players().bytes.size() : state.players.size() * plain_player_bytes;
        const bool some_players =
            !packs_ && state.players.size() > plain_player_burst && all_player_bytes > budget / 2;
        const std::size_t player_bytes =
            some_players ? plain_player_burst * plain_player_bytes : all_player_bytes;
        const std::size_t drop_bytes =
            std::min(drops_.claim(history, baselines_of(packed::drops.part), budget / 8),
                     std::max(drop_burst_bytes, budget / 3));
        const std::size_t scenery_bytes = drop_bytes + state.prop_hits_left.size() + state.rooms.size();
        const std::size_t event_bytes = packs_ ? packed_event_bytes : sizeof(proto::Event);
        const auto claims = std::to_array<Claim>(
            {{player_bytes, 4},
             {telegraphs_.claim(history, baselines_of(packed::telegraphs.part), budget), 4},
             {projectiles_.claim(history, baselines_of(packed::projectiles.part), budget), 2},
             {events_.size() * event_bytes, 1},
             {scenery_bytes, 1},
             {epoch_state_.enemies.claim(history, acknowledged_, packs_ && takes_updates, budget), 8}});
        const std::size_t for_far = epoch_state_.enemies.settle(fair_shares(budget, claims).back(), budget);
        const auto [for_players, for_telegraphs, for_projectiles, for_events, for_scenery, for_enemies] =
            fair_shares(budget - for_far, claims);

        // What can hit the player goes before all else, for as long as it would leave half of the budget.
        const std::size_t most_threats = std::max<std::size_t>(64, budget / 12);
        telegraphs_.fit(history, for_telegraphs, most_threats, viewer_);
        projectiles_.fit(history, for_projectiles, most_threats, viewer_);
        const bool scenery = epoch_state_.scenery.afford(for_scenery, scenery_bytes);
        if (scenery) {
            drops_.fit(history, std::max(drop_burst_bytes, budget / 3), most_threats, viewer_);
        }
        const std::size_t event_count = std::max(for_events, least_event_bytes) / event_bytes;
        return {epoch_state_.players.afford(for_players, player_bytes), some_players, scenery,
                event_count < events_.size() ? Nearest<NumberedEvent>(events_, viewer_).keep(event_count)
                                             : events_,
                for_enemies};
    }

    const SnapshotHistory::Packing& packed_players() {
        return history_->pack(packed::players.part, acknowledged_.choose(packed::players.part));
    }

    void write_lists(PageWriter& writer, const Plan& plan) {
        writer.add_docking();
        if (plan.players && !plan.some_players) {
            write_players(writer);
        } else {
            write_own_player(writer);
        }
        write_list(writer, packed::telegraphs.part, telegraphs_);
        if (packs_) {
            writer.add_packed(plan.events);
        } else {
            writer.add_plain(std::span(plan.events));
        }
        write_list(writer, packed::projectiles.part, projectiles_);
        if (plan.scenery) {
            write_list(writer, packed::drops.part, drops_);
            writer.add_props_and_rooms();
        }
        if (plan.players && plan.some_players) {
            write_next_players(writer);
        }
    }

    void write_players(PageWriter& writer) {
        acknowledged_.send(packed::players.part);
        if (packs_) {
            writer.add_packed(packed::players.part, packed_players());
        } else {
            writer.add_plain(history_->newest().players);
        }
    }

    void write_own_player(PageWriter& writer) {
        if (own_ != nullptr && packs_) {
            const Ticks age = acknowledged_.choose(packed::players.part).age;
            writer.add_packed(*own_, age,
                              age > Ticks{} ? history_->before(age).players : std::span<const Player>{});
        } else if (own_ != nullptr) {
            writer.add_plain(*own_);
        }
    }

    /// The spans of successive calls cover every seat. A page has one span of players, so this starts
    /// another.
    void write_next_players(PageWriter& writer) {
        const std::vector<Player>& all = history_->newest().players;
        const std::span rest(std::ranges::lower_bound(all, static_cast<Seat>(next_seat_), {}, &Player::seat),
                             all.end());
        const std::span some = rest.first(std::min(rest.size(), plain_player_burst));
        const std::uint32_t last =
            some.size() < rest.size() ? key_of(some.back()) : std::numeric_limits<std::uint32_t>::max();
        writer.turn_page();
        writer.add_plain(some, std::exchange(next_seat_, last + 1), last);
    }

    template <typename Item>
    void write_list(PageWriter& writer, packed::Part part, const ThinnedList<Item>& list) {
        acknowledged_.send(part);
        if (packs_) {
            writer.add_packed(part, list.packing(), telegraphs_.items());
        } else {
            writer.add_plain(list.items());
        }
    }

    Seat seat_;
    std::uint32_t next_number_ = 1;
    std::uint32_t next_seat_ = 0;
    packed::AckTracker acknowledged_;
    std::vector<NumberedEvent> events_;
    ThinnedList<Telegraph> telegraphs_{packed::telegraphs, plain_telegraph_bytes};
    ThinnedList<Projectile> projectiles_{packed::projectiles, plain_projectile_bytes};
    ThinnedList<Drop> drops_{packed::drops, plain_drop_bytes};
    EpochState epoch_state_;

    // These members describe the tick being written.
    const SnapshotHistory* history_ = nullptr;
    const Player* own_ = nullptr;
    Viewpoint viewer_;
    bool packs_ = false; ///< The client has acknowledged something, and so can read packed bytes.
};

SnapshotSender::SnapshotSender(Seat seat) : impl_(std::make_unique<Impl>(seat)) {}
SnapshotSender::~SnapshotSender() = default;
SnapshotSender::SnapshotSender(SnapshotSender&& other) noexcept = default;
SnapshotSender& SnapshotSender::operator=(SnapshotSender&& other) noexcept = default;

std::vector<Bytes> SnapshotSender::pages(const SnapshotHistory& history, std::span<const world::Event> events,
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

Staleness SnapshotSender::staleness(const SnapshotHistory& history) const {
    return history.length() > Ticks{} ? impl_->staleness(history.newest()) : Staleness{};
}

void SnapshotSender::acknowledge(const Inputs& inputs) {
    impl_->takes_updates = inputs.takes_updates;
    acknowledge(inputs.acknowledgements, inputs.known_fields);
}

void SnapshotSender::acknowledge(std::span<const Acknowledgement> acknowledgements,
                                 std::size_t known_fields) {
    if (known_fields < field_count) {
        return;
    }
    for (const Acknowledgement& acknowledgement : acknowledgements) {
        impl_->acknowledge(acknowledgement);
    }
}

} // namespace skerry::replica
