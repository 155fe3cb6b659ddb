#pragma once

#include "shared/replica/state.hpp"

#include <memory>

namespace skerry::record {

/// Gives each tick a state of its own, so that other threads can go on reading the ticks before with no copy.
class StatePool {
public:
    StatePool();

    /// Gives a state for `replicate` to overwrite. Once its last holder drops it, on any thread, its storage
    /// is used again.
    std::shared_ptr<replica::State> take();

private:
    struct Spares;
    std::shared_ptr<Spares> spares_;
};

} // namespace skerry::record
