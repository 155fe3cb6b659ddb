#pragma once

#include "shared/core/random.hpp"
#include "shared/net/protocol.hpp"

#include <map>

namespace skerry::test {

struct LinkConditions {
    Ratio loss{0};
    Ratio duplicates{0};
    Range<Ticks> delay; ///< One way. Each message draws its own delay, so messages are reordered.

    /// Up to 25% loss, 25% duplicates and 1 s of delay. One in four has all three at their worst.
    static LinkConditions draw(Random& random);
};

/// One direction of a connection, which gives only ENet's guarantees: a lost reliable message arrives a round
/// trip later and holds up those behind it. Duplicates, which the seal would reject, are let through.
class LossyPath {
public:
    LossyPath(LinkConditions conditions, std::uint64_t seed) : conditions_(conditions), random_{seed} {}

    void post(Ticks now, net::Message message);
    std::vector<net::Message> take_due(Ticks now);

private:
    LinkConditions conditions_;
    Random random_;
    Ticks last_reliable_;
    std::multimap<Ticks, net::Message> in_flight_;
};

} // namespace skerry::test
