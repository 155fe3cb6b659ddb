#include "server/enemy/motion/flow_fields.hpp"

#include "shared/core/random.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace skerry::enemy::motion {
namespace {

constexpr std::int32_t smallest_radius = 8;
/// Those who follow a field ask for it again after the first of these, and it lapses after the second.
constexpr Ticks renewed_after = one_second;
constexpr Ticks lapses_after = one_second * 4;
/// Fields from this level up may take only three quarters of the memory, so they never crowd out small ones.
constexpr std::uint8_t first_large_level = 4;
/// Laying out this many cells costs about as much as visiting one place.
constexpr std::int32_t cells_in_a_visit = 8;
constexpr std::int32_t fewest_places_for_the_crew = 16384;

std::int32_t radius_at(const world::TileMap& map, std::uint8_t level) {
    const std::int32_t radius = smallest_radius << level;
    return radius >= std::max(map.width(), map.height()) ? FlowField::boundless : radius;
}

/// How many steps the quarry may be from the origin before the field is made again.
std::int32_t drift_at(std::uint8_t level) {
    return level == 0 ? 0 : (smallest_radius << level) / 5;
}

/// No smaller field could reach the body.
std::uint8_t least_level(const world::TileMap& map, const Journey& journey) {
    const Vec2 way = journey.to - journey.from;
    const std::int32_t steps = (std::abs(way.x) + std::abs(way.y)) / one_u;
    std::uint8_t level = 0;
    while (radius_at(map, level) + drift_at(level) < steps) {
        ++level;
    }
    return level;
}

} // namespace

bool FlowFields::Entry::is_wanted(Ticks now) const {
    return now - asked_at < lapses_after;
}

bool FlowFields::Entry::needs_renewal(Ticks now) const {
    return (stale && !queued_at) || now - asked_at >= renewed_after;
}

Leg FlowFields::Entry::leg_of(const world::TileMap& map, const Journey& journey) const {
    const bool there = reachable && touches_goal(map, journey, journey.from);
    return {there ? std::nullopt : field.waypoint(map, journey), 0, reachable};
}

/// A binary search whose branches are all predictable.
std::size_t FlowFields::first_from(std::uint64_t rank) const {
    std::size_t first = 0;
    for (std::size_t left = ranks_.size(); left > 0; left /= 2) {
        first += ranks_[first + left / 2] < rank ? (left + 1) / 2 : 0;
    }
    return first;
}

bool FlowFields::has_room_for(const world::TileMap& map, std::uint8_t level) const {
    const std::int32_t limit = level < first_large_level ? most_bytes : most_bytes / 4 * 3;
    return entries_.size() < most_fields && bytes_ + FlowField::size_for(map, radius_at(map, level)) <= limit;
}

Guidance FlowFields::request_if_room(const world::TileMap& map, const FieldRequest& request) const {
    return has_room_for(map, request.key.level) ? Guidance{.request = request} : Guidance{};
}

Guidance FlowFields::guide(const world::TileMap& map, const Navigator& navigator, ActorId quarry,
                           const Journey& journey, Ticks now) const {
    FieldRequest request{{quarry, static_cast<std::uint8_t>(Regions::width_for(journey.half_size)),
                          map.present(journey.barriers).bits, least_level(map, journey)},
                         journey.barriers};
    FieldKey& key = request.key;
    std::optional<FieldRequest> renewal;
    const std::size_t start = map_ == map.fingerprint() ? first_from(key.rank()) : ranks_.size();
    for (std::size_t next = start;; ++key.level) {
        const std::size_t first = next;
        for (; next < ranks_.size() && ranks_[next] == key.rank(); ++next) {
            const Entry& entry = entries_[next];
            if (entry.followed && entry.field.reaches(journey.from, journey.half_size)) {
                return {entry.leg_of(map, journey),
                        entry.needs_renewal(now) ? FieldRequest{entry.key, entry.barriers} : renewal};
            }
        }
        if (key.region == RegionId::none) {
            key.region =
                navigator.regions(journey.half_size, journey.barriers).of(journey.from, journey.half_size);
        }
        if (key.region == RegionId::none) {
            return {Leg{.reachable = false}};
        }
        const std::span<const Entry> of_level = std::span(entries_).subspan(first, next - first);
        const auto own =
            std::ranges::find(of_level, key.region, [](const Entry& entry) { return entry.key.region; });
        if (own == of_level.end()) {
            return request_if_room(map, request);
        }
        if (!own->followed || !own->field.finished() || radius_at(map, key.level) == FlowField::boundless) {
            return {.request = request};
        }
        // The way is longer than this field's radius, but the body will need the field as it comes nearer.
        if (own->needs_renewal(now)) {
            renewal = request;
        }
    }
}

void FlowFields::forget_if_changed(const world::TileMap& map) {
    if (std::exchange(map_, map.fingerprint()) != map.fingerprint()) {
        entries_.clear();
        ranks_.clear();
        bytes_ = 0;
    }
}

void FlowFields::ask(const world::TileMap& map, const FieldRequest& request, Ticks now) {
    forget_if_changed(map);
    const FieldKey& key = request.key;
    std::size_t place = first_from(key.rank());
    for (; place < ranks_.size() && ranks_[place] == key.rank(); ++place) {
        if (entries_[place].key.region == key.region) {
            entries_[place].asked_at = now;
            return;
        }
    }
    if (has_room_for(map, key.level)) {
        const auto offset = static_cast<std::ptrdiff_t>(place);
        entries_.insert(entries_.begin() + offset, {key, request.barriers, now});
        ranks_.insert(ranks_.begin() + offset, key.rank());
        bytes_ += FlowField::size_for(map, radius_at(map, key.level));
    }
}

void FlowFields::follow(Entry& entry, const world::TileMap& map, const Navigator& navigator, Vec2 at) {
    if (entry.seen_at && within(*entry.seen_at, at, lattice)) {
        return;
    }
    entry.seen_at = at;
    const Length half_width = entry.key.width * lattice;
    const Regions& regions = navigator.regions(half_width, entry.barriers);
    const std::optional<Vec2> contact =
        regions.contact(map, entry.key.region, {{}, at, half_width, entry.barriers});
    entry.reachable = contact.has_value();
    const Vec2 last_end =
        std::exchange(entry.end, contact ? *contact : regions.nearest(entry.key.region, at));
    if (Regions::block_of(last_end, half_width) != Regions::block_of(entry.end, half_width)) {
        entry.stale = !entry.field.is_within(entry.end, drift_at(entry.key.level));
    }
}

/// A field that has lapsed keeps its storage for the next time, unless room is getting short.
void FlowFields::forget_the_unwanted(const world::TileMap& map) {
    if (bytes_ < most_bytes / 2 && entries_.size() < most_fields / 2) {
        return;
    }
    if (std::erase_if(entries_, [](const Entry& entry) { return !entry.followed; }) == 0) {
        return;
    }
    ranks_.clear();
    bytes_ = 0;
    for (const Entry& entry : entries_) {
        ranks_.push_back(entry.key.rank());
        bytes_ += FlowField::size_for(map, radius_at(map, entry.key.level));
    }
}

void FlowFields::spread(const world::TileMap& map, const Navigator& navigator, Ticks now, std::int32_t places,
                        const core::Crew& crew) {
    forget_the_unwanted(map);
    jobs_.clear();
    for (std::uint32_t i = 0; i < entries_.size(); ++i) {
        Entry& entry = entries_[i];
        if (entry.followed && entry.stale && entry.asked_at == now && !entry.queued_at) {
            entry.queued_at = now;
        }
        // Small fields go first, but a large one does not wait for ever.
        if (entry.followed && entry.queued_at) {
            jobs_.push_back({*entry.queued_at + Ticks{1 << entry.key.level}, i});
        }
    }
    std::ranges::sort(jobs_, {}, [](const Job& job) { return std::pair(job.turn, job.entry); });
    std::size_t count = 0;
    std::int32_t left = places;
    for (; count < jobs_.size() && left > 0; ++count) {
        const Entry& entry = entries_[jobs_[count].entry];
        const std::int32_t radius = radius_at(map, entry.key.level);
        const std::int32_t size = FlowField::size_for(map, radius);
        const bool goes_on = entry.field.started() && !entry.field.finished();
        const std::int32_t most =
            std::min(size, 2 * radius * (radius + 1) + 1) - (goes_on ? entry.field.visited() : 0);
        jobs_[count].places = std::clamp(most, 1, left);
        left -= jobs_[count].places + (goes_on ? 0 : size / cells_in_a_visit);
    }
    const core::Crew& hands = places - left < fewest_places_for_the_crew ? core::alone : crew;
    hands.share(count, [&](std::size_t job, std::size_t /*hand*/) {
        Entry& entry = entries_[jobs_[job].entry];
        if (!entry.field.started() || entry.field.finished()) {
            entry.field.start(map, navigator.regions(entry.key.width * lattice, entry.barriers), entry.end,
                              radius_at(map, entry.key.level));
        }
        entry.field.spread(jobs_[job].places);
        entry.stale = !entry.field.is_within(entry.end, drift_at(entry.key.level));
        if (entry.field.finished()) {
            entry.queued_at.reset();
        }
    });
}

std::uint64_t FlowFields::digest() const {
    std::uint64_t hash = 0;
    for (const Entry& entry : entries_) {
        const auto& [key, barriers, asked_at, queued_at, seen_at, end, reachable, stale, followed, field] =
            entry;
        hash = core::mix(hash, key.rank());
        const Vec2 seen = seen_at.value_or(Vec2{});
        const int flags = (reachable ? 1 : 0) + (stale ? 2 : 0) + (followed ? 4 : 0);
        for (const std::int32_t value :
             {static_cast<std::int32_t>(key.region), int{barriers.bits}, asked_at.count,
              queued_at.value_or(Ticks{}).count, seen.x, seen.y, end.x, end.y, flags, field.origin().x,
              field.origin().y, field.visited()}) {
            hash = hash * 0x9e3779b97f4a7c15ULL + static_cast<std::uint32_t>(value);
        }
    }
    return hash;
}

} // namespace skerry::enemy::motion
