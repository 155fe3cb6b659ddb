#pragma once

#include "server/host/seats.hpp"
#include "server/host/storage/storage.hpp"
#include "shared/replica/state.hpp"
#include "shared/world/event.hpp"

#include <deque>

namespace skerry::host {

/// Turns what happens in the world into changes to the save, and keeps a banked haul from the players until
/// it is on the disk.
///
/// A node is saved as spent only together with the haul that it went into. So however the server ends, each
/// node's yield is either in the bank or in the node again.
class SaveQueue {
public:
    explicit SaveQueue(Storage& storage) : storage_(&storage) {}

    /// Call it after every step. `land` is the one that the tick began with.
    void enter(std::span<const world::Event> events, const std::string& land, const Seats& seats);
    /// Takes out of a tick what a crash could still undo, and adds what has reached the disk since.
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
