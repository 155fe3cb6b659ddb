#include "client/link/interpolator.hpp"

namespace skerry::link {
namespace {

using replica::Page;
using replica::Span;

/// A projectile with no further updates is extrapolated for at most this many ticks.
constexpr double longest_coast = 3;

template <typename Item>
const Item* find_in(const Span<Item>& span, std::uint32_t key) {
    const auto found =
        std::ranges::lower_bound(span.items, key, {}, [](const Item& item) { return replica::key_of(item); });
    return found != span.items.end() && replica::key_of(*found) == key ? &*found : nullptr;
}

/// The next buffered update that covers one key: a seat or an attack's id.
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

} // namespace

Result<bool> Interpolator::receive(Page page, std::optional<Seat> own_seat) {
    std::optional<ConfirmedPlayer> newer;
    if (own_seat && page.players && (!confirmed_ || confirmed_->tick < page.tick)) {
        if (const replica::Player* own = find_in(*page.players, static_cast<std::uint32_t>(*own_seat))) {
            newer = {*own, page.tick, page.applied_input};
        }
    }
    const std::pair key{page.tick, page.number};
    Result<bool> kept = receiver_.receive(std::move(page));
    if (kept && *kept) {
        confirmed_ = newer ? newer : confirmed_;
        deliveries_.emplace(
            key, Delivery{key.first, reached_,
                          confirmed_ ? std::optional(confirmed_->player.motion.at) : std::nullopt});
        // The receiver drops its oldest pages when too many wait.
        while (deliveries_.size() > receiver_.waiting().size()) {
            deliveries_.erase(deliveries_.begin());
        }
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
    show_all_but_enemies(view, receiver_.catalogue(), receiver_.state());
    view.tick = tick;
    view.events = receiver_.take_events();
    move_enemies(view);
    move_players(view);
    move_attacks(view);
}

void Interpolator::catch_up(double tick) {
    for (const Page& page : receiver_.advance_to({static_cast<std::int32_t>(tick)})) {
        enemies_.apply(page, delivery_of(page));
        if (page.players) {
            for (const replica::Player& player : page.players->items) {
                seat_since_[index_of(player.seat)] = page.tick.count;
            }
        }
    }
    deliveries_.erase(deliveries_.begin(),
                      deliveries_.upper_bound({{static_cast<std::int32_t>(tick)}, UINT32_MAX}));
    reached_ = tick;
}

Delivery Interpolator::delivery_of(const Page& page) const {
    const auto found = deliveries_.find({page.tick, page.number});
    return found != deliveries_.end() ? found->second : Delivery{.tick = page.tick};
}

// A player with no next update stays where they are, and their interpolation will start from the end of that
// wait. So when an update does arrive, they hurry to catch up and never jump.
void Interpolator::hold_without_updates(double tick) {
    const Lookahead players(receiver_.waiting(), &Page::players);
    for (const replica::Player& player : receiver_.state().players) {
        if (players.of(replica::key_of(player)).span == nullptr) {
            seat_since_[index_of(player.seat)] = tick;
        }
    }
}

void Interpolator::move_enemies(View& view) {
    std::vector<Upcoming> upcoming;
    upcoming.reserve(receiver_.waiting().size());
    for (const auto& [tick, page] : receiver_.waiting()) {
        upcoming.push_back({&page, delivery_of(page)});
    }
    enemies_.draw(view, upcoming, confirmed_ ? confirmed_->player.motion.at : view.catalogue->home);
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
