#include "client/link/interpolator.hpp"

namespace skerry::link {
namespace {

using replica::Page;
using replica::Span;

/// A body that moves further than this in a tick was teleported, like a player who wakes at home.
constexpr Length longest_step = 2 * one_u;
/// A projectile with no further updates is extrapolated for at most this many ticks.
constexpr double longest_coast = 3;

template <typename Item>
const Item* find_in(const Span<Item>& span, std::uint32_t key) {
    const auto found =
        std::ranges::lower_bound(span.items, key, {}, [](const Item& item) { return replica::key_of(item); });
    return found != span.items.end() && replica::key_of(*found) == key ? &*found : nullptr;
}

/// The next buffered update that covers one key: an enemy's slot, a seat or an attack's id.
template <typename Item>
struct NextUpdate {
    const Span<Item>* span = nullptr; ///< Null if no buffered page covers the key.
    double tick = 0;

    /// Returns null if the item will be gone, or if there is no update.
    const Item* item(std::uint32_t key) const { return span == nullptr ? nullptr : find_in(*span, key); }
};

/// Finds the next update of any key in one of the state's lists. Such a list has only a few spans.
template <typename Item>
class Lookahead {
public:
    Lookahead(const std::multimap<Ticks, Page>& waiting, std::optional<Span<Item>> Page::* part) {
        for (const auto& [tick, page] : waiting) {
            if (const std::optional<Span<Item>>& span = page.*part) {
                updates_.push_back({&*span, static_cast<double>(tick.count)});
            }
        }
    }

    NextUpdate<Item> of(std::uint32_t key) const {
        const auto found = std::ranges::find_if(
            updates_, [&](const NextUpdate<Item>& update) { return update.span->holds(key); });
        return found == updates_.end() ? NextUpdate<Item>{} : *found;
    }

private:
    std::vector<NextUpdate<Item>> updates_;
};

/// Indexes the next update of every block, because a horde has too many blocks to search for each.
std::vector<NextUpdate<replica::Enemy>> next_blocks(const std::multimap<Ticks, Page>& waiting) {
    std::vector<NextUpdate<replica::Enemy>> updates(replica::max_slots / replica::slots_per_block);
    for (const auto& [tick, page] : waiting) {
        for (const Span<replica::Enemy>& block : page.blocks) {
            if (auto& update = updates[block.first / replica::slots_per_block]; update.span == nullptr) {
                update = {&block, static_cast<double>(tick.count)};
            }
        }
    }
    return updates;
}

/// The interval between two known states, and how far through that interval the view is.
class Segment {
public:
    Segment(double from, double to, double now)
        : share_((now - from) / (to - from)), per_tick_(1 / std::max(to - from, 1.0)),
          longest_walk_(times(longest_step, std::max(to - from, 1.0))) {}

    double share() const { return share_; }
    bool can_walk(Vec2 offset) const { return within(offset, {}, longest_walk_); }
    Vec2 velocity(Vec2 offset) const { return times(offset, per_tick_); }

private:
    double share_;
    double per_tick_;
    Length longest_walk_;
};

void move_toward(Enemy& shown, const replica::EnemyTransform& next, const Segment& segment) {
    const Vec2 offset = next.position() - shown.at;
    if (!segment.can_walk(offset)) {
        return;
    }
    shown.at += times(offset, segment.share());
    shown.facing = blend(shown.facing, next.direction(), segment.share());
    shown.velocity = segment.velocity(offset);
    if (next.altitude() != shown.height) {
        shown.height = blend(shown.height, next.altitude(), segment.share());
    }
}

/// Moves a block's enemies toward their next positions. Both lists are sorted by slot.
void move_block(std::span<Enemy> block, std::span<const replica::Enemy> later, const Segment& segment) {
    auto next = later.begin();
    for (Enemy& shown : block) {
        while (next != later.end() && next->slot < shown.slot) {
            ++next;
        }
        if (next != later.end() && next->slot == shown.slot && next->net.actor_id == shown.net.actor_id) {
            move_toward(shown, next->transform, segment);
        }
    }
}

} // namespace

Result<bool> Interpolator::receive(Page page, std::optional<Seat> own_seat) {
    std::optional<ConfirmedPlayer> newer;
    if (own_seat && page.players && (!confirmed_ || confirmed_->tick < page.tick)) {
        if (const replica::Player* own = find_in(*page.players, static_cast<std::uint32_t>(*own_seat))) {
            newer = {*own, page.tick, page.applied_input};
        }
    }
    Result<bool> kept = receiver_.receive(std::move(page));
    if (kept && *kept && newer) {
        confirmed_ = newer;
    }
    return kept;
}

bool Interpolator::begins_by(Ticks tick) const {
    return std::ranges::any_of(
        receiver_.waiting(), [&](const auto& entry) { return entry.first <= tick && entry.second.docking; });
}

void Interpolator::pass(double tick) {
    catch_up(tick);
    hold_without_updates(tick);
}

void Interpolator::draw(double tick, View& view) {
    pass(tick);
    show(view, receiver_.catalogue(), receiver_.state());
    view.tick = tick;
    view.events = receiver_.take_events();
    move_enemies(view);
    move_players(view);
    move_attacks(view);
}

void Interpolator::catch_up(double tick) {
    for (const Page& page : receiver_.advance_to({static_cast<std::int32_t>(tick)})) {
        for (const Span<replica::Enemy>& block : page.blocks) {
            block_since_[block.first / replica::slots_per_block] = page.tick.count;
        }
        if (page.players) {
            for (const replica::Player& player : page.players->items) {
                seat_since_[index_of(player.seat)] = page.tick.count;
            }
        }
    }
}

// A body with no next update stays where it is, and its interpolation will start from the end of that wait.
// So when an update does arrive, the body hurries to catch up and never jumps.
void Interpolator::hold_without_updates(double tick) {
    const std::vector<NextUpdate<replica::Enemy>> blocks = next_blocks(receiver_.waiting());
    for (std::size_t block = 0; block < blocks.size(); ++block) {
        block_since_[block] = blocks[block].span == nullptr ? tick : block_since_[block];
    }
    const Lookahead players(receiver_.waiting(), &Page::players);
    for (const replica::Player& player : receiver_.state().players) {
        if (players.of(replica::key_of(player)).span == nullptr) {
            seat_since_[index_of(player.seat)] = tick;
        }
    }
}

void Interpolator::move_enemies(View& view) const {
    const std::vector<NextUpdate<replica::Enemy>> ahead = next_blocks(receiver_.waiting());
    const auto block_of = [](const Enemy& enemy) { return enemy.slot / replica::slots_per_block; };
    for (std::span left(view.enemies); !left.empty();) {
        const std::size_t block = block_of(left.front());
        const std::span at_most = left.first(std::min<std::size_t>(left.size(), replica::slots_per_block));
        const std::span own(left.begin(), std::ranges::upper_bound(at_most, block, {}, block_of));
        if (const NextUpdate<replica::Enemy>& update = ahead[block]; update.span != nullptr) {
            move_block(own, update.span->items, {block_since_[block], update.tick, view.tick});
        }
        left = left.subspan(own.size());
    }
}

void Interpolator::move_players(View& view) const {
    const Lookahead ahead(receiver_.waiting(), &Page::players);
    for (Player& shown : view.players) {
        const auto seat = static_cast<std::uint32_t>(shown.seat);
        const NextUpdate update = ahead.of(seat);
        const replica::Player* next = update.item(seat);
        if (next == nullptr || next->actor_id != shown.actor_id) {
            continue;
        }
        const Segment segment{seat_since_[seat], update.tick, view.tick};
        const Vec2 offset = next->motion.at - shown.motion.at;
        if (segment.can_walk(offset)) {
            shown.motion.at += times(offset, segment.share());
            shown.motion.facing = blend(shown.motion.facing, next->motion.facing, segment.share());
            shown.velocity = segment.velocity(offset);
        }
    }
}

void Interpolator::move_attacks(View& view) const {
    const double since = receiver_.state().tick.count;

    std::erase_if(view.telegraphs,
                  [&](const replica::Telegraph& telegraph) { return telegraph.ends <= view.whole_tick(); });
    const Lookahead telegraphs(receiver_.waiting(), &Page::telegraphs);
    for (replica::Telegraph& shown : view.telegraphs) {
        const NextUpdate update = telegraphs.of(shown.id);
        if (const replica::Telegraph* next = update.item(shown.id)) {
            const double share = Segment{since, update.tick, view.tick}.share();
            shown.shape.origin = blend(shown.shape.origin, next->shape.origin, share);
            shown.shape.facing = blend(shown.shape.facing, next->shape.facing, share);
            shown.shape.travel = blend(shown.shape.travel, next->shape.travel, share);
        }
    }

    const Lookahead projectiles(receiver_.waiting(), &Page::projectiles);
    for (replica::Projectile& shown : view.projectiles) {
        const NextUpdate update = projectiles.of(shown.id);
        if (const replica::Projectile* next = update.item(shown.id)) {
            const double share = Segment{since, update.tick, view.tick}.share();
            shown.at = blend(shown.at, next->at, share);
            shown.height = blend(shown.height, next->height, share);
        } else {
            shown.at += times(shown.velocity, std::min(view.tick - since, longest_coast));
        }
    }
}

} // namespace skerry::link
