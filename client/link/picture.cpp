#include "client/link/picture.hpp"

#include "client/link/blend.hpp"

#include <algorithm>

namespace skerry::link {
namespace {

using replica::Page;
using replica::Span;

/// Whatever moves further than this in a tick was put there, as a player who wakes at home is.
constexpr Length longest_step = 2 * one_u;
/// A projectile of which nothing more is heard flies on for this many ticks at most.
constexpr double longest_coast = 3;

template <typename Item>
const Item* find_in(const Span<Item>& span, std::uint32_t key) {
    const auto found =
        std::ranges::lower_bound(span.items, key, {}, [](const Item& item) { return replica::key_of(item); });
    return found != span.items.end() && replica::key_of(*found) == key ? &*found : nullptr;
}

/// What the waiting pages next say of one key.
template <typename Item>
struct NextWord {
    const Span<Item>* span = nullptr; ///< Null if they say nothing.
    double tick = 0;

    /// Null if it will be gone, or nothing is known.
    const Item* item(std::uint32_t key) const { return span == nullptr ? nullptr : find_in(*span, key); }
};

/// Looks ahead in one list of the state, in which a few spans cover every key.
template <typename Item>
class Lookahead {
public:
    Lookahead(const std::multimap<Ticks, Page>& waiting, std::optional<Span<Item>> Page::* part) {
        for (const auto& [tick, page] : waiting) {
            if (const std::optional<Span<Item>>& span = page.*part) {
                words_.push_back({&*span, static_cast<double>(tick.count)});
            }
        }
    }

    NextWord<Item> of(std::uint32_t key) const {
        const auto found =
            std::ranges::find_if(words_, [&](const NextWord<Item>& word) { return word.span->holds(key); });
        return found == words_.end() ? NextWord<Item>{} : *found;
    }

private:
    std::vector<NextWord<Item>> words_;
};

/// For each block. A horde has hundreds, too many to search for.
std::vector<NextWord<replica::Enemy>> next_blocks(const std::multimap<Ticks, Page>& waiting) {
    std::vector<NextWord<replica::Enemy>> words(replica::max_slots / replica::slots_per_block);
    for (const auto& [tick, page] : waiting) {
        for (const Span<replica::Enemy>& block : page.blocks) {
            if (auto& word = words[block.first / replica::slots_per_block]; word.span == nullptr) {
                word = {&block, static_cast<double>(tick.count)};
            }
        }
    }
    return words;
}

/// The stretch between two known moments that the view is in.
class Leg {
public:
    Leg(double from, double to, double now)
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

void move_toward(Enemy& shown, const replica::EnemyTransform& next, const Leg& leg) {
    const Vec2 offset = next.position() - shown.at;
    if (!leg.can_walk(offset)) {
        return;
    }
    shown.at += times(offset, leg.share());
    shown.facing = blend(shown.facing, next.direction(), leg.share());
    shown.velocity = leg.velocity(offset);
    if (next.altitude() != shown.height) {
        shown.height = blend(shown.height, next.altitude(), leg.share());
    }
}

/// Moves a block's enemies toward where they will next be. Both lists are by slot.
void move_block(std::span<Enemy> block, std::span<const replica::Enemy> later, const Leg& leg) {
    auto next = later.begin();
    for (Enemy& shown : block) {
        while (next != later.end() && next->slot < shown.slot) {
            ++next;
        }
        if (next != later.end() && next->slot == shown.slot && next->net.actor_id == shown.net.actor_id) {
            move_toward(shown, next->transform, leg);
        }
    }
}

} // namespace

Result<bool> Picture::receive(Page page, std::optional<Seat> own_seat) {
    std::optional<Confirmed> newer;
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

bool Picture::begins_by(Ticks tick) const {
    return std::ranges::any_of(
        receiver_.waiting(), [&](const auto& entry) { return entry.first <= tick && entry.second.docking; });
}

void Picture::pass(double tick) {
    catch_up(tick);
    wait_for_word(tick);
}

void Picture::draw(double tick, View& view) {
    pass(tick);
    show(view, receiver_.catalogue(), receiver_.state());
    view.tick = tick;
    view.events = receiver_.take_events();
    move_enemies(view);
    move_players(view);
    move_attacks(view);
}

void Picture::catch_up(double tick) {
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

// With no next word a body waits where it is, and its leg then starts from the end of the wait. So when
// word comes it hurries on, and never jumps.
void Picture::wait_for_word(double tick) {
    const std::vector<NextWord<replica::Enemy>> blocks = next_blocks(receiver_.waiting());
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

void Picture::move_enemies(View& view) const {
    const std::vector<NextWord<replica::Enemy>> ahead = next_blocks(receiver_.waiting());
    const auto block_of = [](const Enemy& enemy) { return enemy.slot / replica::slots_per_block; };
    for (std::span left(view.enemies); !left.empty();) {
        const std::size_t block = block_of(left.front());
        const std::span at_most = left.first(std::min<std::size_t>(left.size(), replica::slots_per_block));
        const std::span own(left.begin(), std::ranges::upper_bound(at_most, block, {}, block_of));
        if (const NextWord<replica::Enemy>& word = ahead[block]; word.span != nullptr) {
            move_block(own, word.span->items, {block_since_[block], word.tick, view.tick});
        }
        left = left.subspan(own.size());
    }
}

void Picture::move_players(View& view) const {
    const Lookahead ahead(receiver_.waiting(), &Page::players);
    for (Player& shown : view.players) {
        const auto seat = static_cast<std::uint32_t>(shown.seat);
        const NextWord word = ahead.of(seat);
        const replica::Player* next = word.item(seat);
        if (next == nullptr || next->actor_id != shown.actor_id) {
            continue;
        }
        const Leg leg{seat_since_[seat], word.tick, view.tick};
        const Vec2 offset = next->motion.at - shown.motion.at;
        if (leg.can_walk(offset)) {
            shown.motion.at += times(offset, leg.share());
            shown.motion.facing = blend(shown.motion.facing, next->motion.facing, leg.share());
            shown.velocity = leg.velocity(offset);
        }
    }
}

void Picture::move_attacks(View& view) const {
    const double since = receiver_.state().tick.count;

    std::erase_if(view.telegraphs,
                  [&](const replica::Telegraph& telegraph) { return telegraph.ends <= view.whole_tick(); });
    const Lookahead telegraphs(receiver_.waiting(), &Page::telegraphs);
    for (replica::Telegraph& shown : view.telegraphs) {
        const NextWord word = telegraphs.of(shown.id);
        if (const replica::Telegraph* next = word.item(shown.id)) {
            const double share = Leg{since, word.tick, view.tick}.share();
            shown.shape.origin = blend(shown.shape.origin, next->shape.origin, share);
            shown.shape.facing = blend(shown.shape.facing, next->shape.facing, share);
            shown.shape.travel = blend(shown.shape.travel, next->shape.travel, share);
        }
    }

    const Lookahead projectiles(receiver_.waiting(), &Page::projectiles);
    for (replica::Projectile& shown : view.projectiles) {
        const NextWord word = projectiles.of(shown.id);
        if (const replica::Projectile* next = word.item(shown.id)) {
            const double share = Leg{since, word.tick, view.tick}.share();
            shown.at = blend(shown.at, next->at, share);
            shown.height = blend(shown.height, next->height, share);
        } else {
            shown.at += times(shown.velocity, std::min(view.tick - since, longest_coast));
        }
    }
}

} // namespace skerry::link
