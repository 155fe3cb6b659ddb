#pragma once

#include "server/host/save.hpp"
#include "server/host/seats.hpp"
#include "shared/world/event.hpp"

namespace skerry::host {

/// Keeps the save up with the world. While the save cannot be written play goes on, and the changes wait.
class Ledger {
public:
    explicit Ledger(Save save) : save_(std::move(save)) {}

    /// Call it on every tick, before any client hears of the tick. `land` is the one that the tick began
    /// with.
    void enter(std::span<const world::Event> events, const std::string& land, const Seats& seats);
    /// Tries to write whatever is waiting.
    void settle();

    /// The bytes of the save's file, without whatever is waiting.
    Result<std::string> copy() { return save_.copy(); }

    bool settled() const { return waiting_.empty(); }
    /// As it is on the disk.
    std::int64_t bank() const { return save_.bank(); }

private:
    Save save_;
    std::vector<Save::Change> waiting_;
    std::optional<Ticks> retry_in_; ///< Present while writes are failing.
};

} // namespace skerry::host
