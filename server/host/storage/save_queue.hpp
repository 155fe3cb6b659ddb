#pragma once

#include "server/host/session/seats.hpp"
#include "server/host/storage/storage.hpp"
#include "shared/replica/state.hpp"
#include "shared/world/event.hpp"

#include <deque>

namespace skerry::host {

/// Turns the world's events into changes to the save, and hides a banked haul from the players until it is on
/// the disk.
///
/// A node is saved as spent only together with the haul that it went into. So however the server ends, each
/// node's yield is either in the bank or in the node again.
class SaveQueue {
public:
    explicit SaveQueue(Storage& storage) : storage_(&storage) {}

    /// Call this after every step. `land` is the land that the tick began with.
    void record(std::span<const world::Event> events, const std::string& land, const Seats& seats);
    /// Hides the banking that a crash could still undo, and shows the banking that has reached the disk
    /// since.
    void show_only_saved(replica::Docking& docking, std::vector<world::Event>& events);

private:
    struct Unsaved {
        Storage::Ticket ticket = 0;
        world::Event banked;
    };

    Storage* storage_;
    std::map<ActorId, std::vector<Vec2>> carried_nodes_;
    std::deque<Unsaved> unsaved_;
};

} // namespace skerry::host
