#pragma once

#include "client/link/enemy_track.hpp"
#include "shared/replica/snapshot/page.hpp"

#include <span>

namespace skerry::link {

/// A page that the view has yet to reach.
struct Upcoming {
    const replica::Page* page = nullptr;
    Delivery delivery;
};

/// Keeps a track for each of an epoch's enemies, by slot, and lists those in a view's focus.
///
/// An update touches only its own track, and notes whether the enemy is in the watched area, which is a
/// little larger than the focus. A frame touches only the watched tracks. The whole table is surveyed only
/// when the focus changes or nears the edge of that area.
class EnemyTable {
public:
    explicit EnemyTable(std::shared_ptr<const world::Catalogue> catalogue);

    /// The page must have been checked against the catalogue.
    void apply(const replica::Page& page, const Delivery& delivery);
    /// Fills in all that the view says of enemies, as of its tick. The pages are in order of tick.
    void draw(View& view, std::span<const Upcoming> upcoming, Vec2 player);

private:
    /// A rectangle in the steps of a transform, with its edges included. The default is the whole map.
    struct Area {
        std::int32_t x0 = 0;
        std::int32_t y0 = 0;
        std::int32_t x1 = UINT16_MAX;
        std::int32_t y1 = UINT16_MAX;

        bool holds(const replica::EnemyTransform& at) const {
            return ((at.x - x0) | (x1 - at.x) | (at.y - y0) | (y1 - at.y)) >= 0;
        }
        bool operator==(const Area&) const = default;
    };
    /// What matters here about an archetype.
    struct Kind {
        bool always_listed = false;
        bool fauna = false;
        std::span<const world::Clip> clips;
    };

    /// A listed enemy's place in the view, and its next update.
    struct Meeting {
        std::uint32_t place = 0;
        replica::Enemy next;
    };

    void cut_to(std::uint32_t block_count);
    void put(const replica::Enemy& enemy, const Delivery& delivery, bool rough);
    void remove(std::uint32_t slot);
    bool is_watched(std::uint32_t slot) const;
    void watch_if_wanted(std::uint32_t slot, const replica::EnemyTransform& at, const replica::EnemyNet& net);
    bool is_quarry(const replica::EnemyNet& net) const;

    void follow(const std::optional<Focus>& focus, Ticks now);
    void survey(Ticks now);
    std::optional<Length> reach_for(std::size_t quarry, Vec2 centre) const;
    /// Returns how many of the listed enemies are quarry.
    std::size_t list(View& view);
    void steer(View& view, const Upcoming& upcoming);
    void meet(const replica::Enemy& next);

    void begin_chart();
    void move_on_chart(const EnemyTrack& track, const replica::Enemy& enemy);
    std::uint32_t* count_under(const replica::EnemyTransform& at, world::Phase phase);

    std::shared_ptr<const world::Catalogue> catalogue_;
    std::vector<Kind> kinds_;
    std::vector<EnemyTrack> tracks_;
    std::size_t count_ = 0;
    Ticks newest_; ///< The tick of the newest page applied.
    std::vector<Arrival> arrivals_;

    std::optional<Focus> surveyed_; ///< The focus that `area_` is for, which has a centre.
    Area area_;
    std::optional<Ticks> widened_at_;    ///< Present if the area had to be widened to find enough quarry.
    std::vector<std::uint32_t> watched_; ///< For each block, a bit for each slot.
    /// For each block, the place in the view of its first listed enemy, and which have met their next update.
    std::vector<std::uint32_t> first_listed_;
    std::vector<std::uint32_t> steered_;
    /// What a frame needs is copied here first, because a short loop can wait for many cache misses at once.
    std::vector<EnemyTrack> listed_;
    std::vector<Meeting> meetings_;

    EnemyChart chart_; ///< It is empty until a focus asks for it.
    int chart_shift_ = 0;
};

} // namespace skerry::link
