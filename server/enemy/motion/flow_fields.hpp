#pragma once

#include "server/enemy/motion/flow_field.hpp"
#include "server/enemy/motion/navigator.hpp"
#include "shared/core/crew.hpp"

#include <cstdint>
#include <optional>
#include <vector>

namespace skerry::enemy::motion {

/// Says which field is meant.
struct FieldKey {
    ActorId quarry{};
    std::uint8_t width = 0; ///< Of the bodies, in tiles.
    std::uint8_t barriers =
        0;                  ///< Those of theirs that the map has, so flyers share with walkers on dry land.
    std::uint8_t level = 0; ///< Each level has twice the radius of the one before.
    RegionId region = RegionId::none;

    /// All but the region, as one number in the same order.
    std::uint64_t rank() const {
        return std::uint64_t{index_of(quarry)} << 24U | std::uint64_t{width} << 16U |
               std::uint64_t{barriers} << 8U | level;
    }
};

/// Asks for a field to be made, brought up to date or kept.
struct FieldRequest {
    FieldKey key;
    world::Barriers barriers;
};

struct Guidance {
    std::optional<Leg> leg; ///< Absent until a field has reached the body.
    std::optional<FieldRequest> request;

    /// There is no room for the field that it needs, so the body must search for itself.
    bool refused() const { return !leg && !request; }
};

/// The flow fields that a horde follows, in place of a search each. All who chase one quarry share a few, of
/// doubling radius, and each follows the smallest that reaches it. The far side of a field hardly changes
/// when its quarry takes a few steps, so a field is made again only when they have gone a fifth of its
/// radius. A field exists only while somebody asks for it, and they all share one budget of steps and one of
/// memory.
class FlowFields {
public:
    static constexpr std::int32_t most_bytes = 32 << 20;
    static constexpr std::size_t most_fields = 2048;

    /// The way on for a body that has no straight lane to its quarry. It changes nothing, so any number of
    /// threads may ask at once. The navigator has surveyed the map.
    Guidance guide(const world::TileMap& map, const Navigator& navigator, ActorId quarry,
                   const Journey& journey, Ticks now) const;

    // After the bodies have been guided, a tick calls these three in order.
    void ask(const world::TileMap& map, const FieldRequest& request, Ticks now);
    /// `locate` gives where a quarry is, or nothing if they are gone.
    template <typename Locate>
    void follow(const world::TileMap& map, const Navigator& navigator, Ticks now, Locate locate) {
        forget_if_changed(map);
        for (Entry& entry : entries_) {
            const std::optional<Vec2> at = entry.is_wanted(now) ? locate(entry.key.quarry) : std::nullopt;
            entry.followed = at.has_value();
            if (at) {
                follow(entry, map, navigator, *at);
            }
        }
    }
    /// Works on the fields that need it, for about that many places in all.
    void spread(const world::TileMap& map, const Navigator& navigator, Ticks now, std::int32_t places,
                const core::Crew& crew);

    /// A hash of all that the fields' contents follow from.
    std::uint64_t digest() const;
    std::size_t count() const { return entries_.size(); }
    std::int32_t bytes() const { return bytes_; }

private:
    struct Entry {
        FieldKey key;
        world::Barriers barriers;
        Ticks asked_at;
        std::optional<Ticks> queued_at; ///< While it waits to be made again, or is being made.
        std::optional<Vec2> seen_at;    ///< The quarry's place when the next three were worked out.
        Vec2 end;                       ///< The nearest that these bodies can get to the quarry.
        bool reachable = true;
        bool stale = true;
        bool followed = false;
        FlowField field;

        bool is_wanted(Ticks now) const;
        bool needs_renewal(Ticks now) const;
        Leg leg_of(const world::TileMap& map, const Journey& journey) const;
    };

    struct Job {
        Ticks turn;
        std::uint32_t entry = 0;
        std::int32_t places = 0;
    };

    std::size_t first_from(std::uint64_t rank) const;
    bool has_room_for(const world::TileMap& map, std::uint8_t level) const;
    Guidance request_if_room(const world::TileMap& map, const FieldRequest& request) const;
    static void follow(Entry& entry, const world::TileMap& map, const Navigator& navigator, Vec2 at);
    void forget_if_changed(const world::TileMap& map);
    void forget_the_unwanted(const world::TileMap& map);

    std::vector<Entry> entries_;       ///< In order of rank.
    std::vector<std::uint64_t> ranks_; ///< Theirs, close together for searching.
    std::int32_t bytes_ = 0;
    std::uint64_t map_ = 0; ///< The fingerprint of the map that they were made on.
    std::vector<Job> jobs_;
};

} // namespace skerry::enemy::motion
