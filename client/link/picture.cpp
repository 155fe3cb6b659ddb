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

/// Null if it is not there. Most blocks are full, and then the slot says where it is.
const replica::Enemy* in_block(const NextWord<replica::Enemy>& word, std::uint16_t slot) {
    const bool full = word.span != nullptr && word.span->items.size() == replica::slots_per_block;
    return full ? &word.span->items[slot % replica::slots_per_block] : word.item(slot);
}

/// The stretch between two known moments that the view is in.
struct Leg {
    double from = 0;
    double to = 0;
    double now = 0;

    double share() const { return (now - from) / (to - from); }
    bool can_walk(Vec2 offset) const {
        return within(offset, {}, times(longest_step, std::max(to - from, 1.0)));
    }
    Vec2 velocity(Vec2 offset) const { return times(offset, 1 / std::max(to - from, 1.0)); }
};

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
    for (Enemy& shown : view.enemies) {
        const std::size_t block = shown.slot / replica::slots_per_block;
        const replica::Enemy* next = in_block(ahead[block], shown.slot);
        if (next == nullptr || next->net.actor_id != shown.net.actor_id) {
            continue;
        }
        const Leg leg{block_since_[block], ahead[block].tick, view.tick};
        const Vec2 offset = next->transform.position() - shown.at;
        if (leg.can_walk(offset)) {
            shown.at += times(offset, leg.share());
            shown.height = blend(shown.height, next->transform.altitude(), leg.share());
            shown.facing = blend(shown.facing, next->transform.direction(), leg.share());
            shown.velocity = leg.velocity(offset);
        }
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
