#pragma once

#include "server/sim/ai/self.hpp"

namespace skerry::sim::ai {

/// The nearest opponent in range, in sight and within its leash; and in its vision cone, unless it is already
/// fighting. None if there is no such.
ActorId notice(const Self& self);

/// Whether its post goes with it, as a patroller's or a follower's does.
bool roams(const Self& self);

bool beyond_leash(const Self& self, const Actor& target);

/// Whether terrain bars its way of moving, and no attack can land from where it stands.
bool unreachable(const Self& self, const Actor& target);

} // namespace skerry::sim::ai
