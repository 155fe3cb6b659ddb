#pragma once

#include "server/host/session/player_records.hpp"
#include "server/host/storage/storage.hpp"
#include "shared/replica/state.hpp"
#include "shared/world/event.hpp"

#include <deque>

namespace skerry::host {

/// Turns each tick into at most one change to the save, and hides from the players whatever a crash could
/// still take back.
///
/// A node is saved as spent only together with the haul that it went into, a purchase with its payment, and a
/// boss's reward with its claim. So however the server ends, nothing is lost and nothing is had twice.
class SaveQueue {
public:
    /// What the queue is told of a step.
    struct Step {
        const sim::World& world;
        std::span<const world::Event> events;
        const world::Catalogue& catalogue; ///< The one that the tick began with.
        const Seats& seats;
        const std::optional<world::Summary>& summary; ///< Of the last docking that has ended.
        std::string_view buyer;                       ///< The name of whoever bought something.
    };

    /// `stored` is what the save holds, and `difficulty` is what the game is played on.
    SaveQueue(Storage& storage, const WorldProgress& stored, world::Difficulty difficulty)
        : storage_(&storage), stored_{stored.campaign, stored.difficulty}, difficulty_(difficulty) {}

    /// Call this after every step, once the records have followed it.
    void record(const Step& step, PlayerRecords& records);
    /// Saves the records that were waiting for a better occasion.
    void save_now(PlayerRecords& records);

    /// Hides what a crash could still undo, and adds the events that have reached the disk since. Returns
    /// whether anything has reached it.
    bool show_only_saved(replica::Docking& docking, std::vector<world::Event>& events,
                         const world::Catalogue& catalogue);
    /// Hides the same in a board. `shown` is the board that players saw last.
    void show_only_saved(world::Board& board, const world::Board& shown,
                         const world::Catalogue& catalogue) const;

    /// Returns who made the purchases that the last `show_only_saved` has let through, in order.
    const std::vector<std::string>& buyers() const { return buyers_; }

private:
    struct Unsaved {
        Storage::Ticket ticket = 0;
        world::Event event; ///< The end of a chapter has none of its own, and leaves this at its default.
        // These are for a purchase. A reload may change its index while it waits.
        std::string purchase;
        std::string buyer;
    };

    void take(const world::Event& event, const Step& step, std::vector<Save::Change>& changes);
    /// Returns how much more the bank holds than the players may be shown.
    std::int64_t unsaved_amount() const;

    Storage* storage_;
    Save::Advanced stored_;
    world::Difficulty difficulty_;
    std::map<ActorId, std::vector<Vec2>> carried_nodes_;
    std::deque<Unsaved> unsaved_;
    std::vector<std::string> buyers_;
    Ticks since_saved_;
};

} // namespace skerry::host
