#pragma once

#include "shared/core/random.hpp"
#include "shared/net/wire.hpp"

#include <map>

namespace skerry::soak {

struct Weather {
    Ratio loss{0};
    Ratio duplicates{0};
    Range<Ticks> delay; ///< One way. Each message draws its own, so they overtake each other.

    /// Up to 25% loss, 25% duplicates and 1 s of delay. One in four has all three at their worst.
    static Weather draw(Random& random);
};

/// One direction of a connection. It keeps ENet's promises and no more: a lost reliable message comes a round
/// trip later and holds up those behind it. Duplicates, which the seal would turn away, are let through.
class Path {
public:
    Path(Weather weather, std::uint64_t seed) : weather_(weather), random_{seed} {}

    void post(Ticks now, net::Message message);
    std::vector<net::Message> take_due(Ticks now);

private:
    Weather weather_;
    Random random_;
    Ticks last_reliable_;
    std::multimap<Ticks, net::Message> in_flight_;
};

} // namespace skerry::soak
