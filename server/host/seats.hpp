#pragma once

#include "shared/core/ids.hpp"
#include "shared/core/ticks.hpp"
#include "shared/net/identity.hpp"
#include "shared/replica/messages.hpp"

#include <optional>
#include <string>
#include <vector>

namespace skerry::host {

/// After this much silence a character leaves the world.
constexpr Ticks silence_limit = one_second * 3;
/// Its seat is then held for this long.
constexpr Ticks seat_hold = one_second * 60;

/// Who owns which seat. It knows identities and silence, and nothing of connections. Time is the world's, so
/// a server that stalls does not blame its players.
class Seats {
public:
    struct Taken {
        Seat seat{};
        bool resumed = false; ///< The identity already had it.
    };

    /// What silence has done on one tick.
    struct Lapses {
        std::vector<Seat> held;
        std::vector<Seat> freed;
    };

    explicit Seats(std::size_t count) : owners_(count) {}

    /// The identity's own seat, or else the first free one. Absent when the server is full.
    std::optional<Taken> take(const net::PublicKey& identity, const std::string& name, Ticks now);
    /// Whether that ends a hold, so that the character comes back into the world.
    bool hear(Seat seat, Ticks now);
    void give_up(Seat seat);
    Lapses lapse(Ticks now);

    std::size_t count() const { return owners_.size(); }
    bool all_free() const;
    bool is_held(Seat seat) const { return owner(seat).held; }
    const std::string& name(Seat seat) const { return owner(seat).name; }
    const net::PublicKey& identity(Seat seat) const { return owner(seat).identity; }
    /// The seat that the identity has or holds.
    std::optional<Seat> seat_of(const net::PublicKey& identity) const;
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
