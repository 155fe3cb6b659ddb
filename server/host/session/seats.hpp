#pragma once

#include "shared/core/ids.hpp"
#include "shared/core/ticks.hpp"
#include "shared/net/secure/identity.hpp"
#include "shared/replica/messages/messages.hpp"

#include <optional>
#include <string>
#include <vector>

namespace skerry::host {

/// After this much silence a character leaves the world.
constexpr Ticks silence_limit = one_second * 3;
/// Its seat is then held for this long.
constexpr Ticks seat_hold = one_second * 60;

/// Tracks which identity owns each seat and how long it has been silent, and knows nothing of connections.
/// Silence is counted in ticks, so that a server that stalls does not blame its players.
class Seats {
public:
    struct Taken {
        Seat seat{};
        bool resumed = false; ///< Whether the identity already had this seat.
        bool was_held = false;
    };

    /// The seats that became held or free on one tick, because their owners were silent.
    struct Timeouts {
        std::vector<Seat> held;
        std::vector<Seat> freed;
    };

    explicit Seats(std::size_t count) : owners_(count) {}

    /// Takes the identity's own seat, or else the first free one. Returns nothing when the server is full.
    std::optional<Taken> take(const net::PublicKey& identity, const std::string& name, Ticks now);
    /// Notes that the owner has sent something, and returns whether that ended a hold on the seat.
    bool hear(Seat seat, Ticks now);
    void give_up(Seat seat);
    Timeouts check_timeouts(Ticks now);

    std::size_t count() const { return owners_.size(); }
    bool all_free() const;
    bool is_taken(Seat seat) const { return owners_[index_of(seat)].has_value(); }
    /// Visits each seat that is taken or held.
    void for_each_taken(auto visit) const {
        for (std::size_t i = 0; i < owners_.size(); ++i) {
            if (owners_[i]) {
                visit(static_cast<Seat>(i));
            }
        }
    }
    bool is_held(Seat seat) const { return owner(seat).held; }
    const std::string& name(Seat seat) const { return owner(seat).name; }
    const net::PublicKey& identity(Seat seat) const { return owner(seat).identity; }
    /// Returns the seat that the identity has or holds.
    std::optional<Seat> seat_of(const net::PublicKey& identity) const;
    /// Returns a name for each seat, which is empty if the seat is free.
    std::vector<std::string> names() const;
    replica::Roster roster() const;

private:
    struct Owner {
        net::PublicKey identity{};
        std::string name;
        Ticks last_heard;
        bool held = false;
    };

    const Owner& owner(Seat seat) const;

    std::vector<std::optional<Owner>> owners_;
};

} // namespace skerry::host
