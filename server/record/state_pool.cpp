#include "server/record/state_pool.hpp"

#include <mutex>

namespace skerry::record {
namespace {

/// A steady server needs no more, so the memory of a backlog is given back once it has cleared.
constexpr std::size_t most_spare_states = 2;

} // namespace

struct StatePool::Spares {
    std::mutex mutex;
    std::vector<std::unique_ptr<replica::State>> states;
};

StatePool::StatePool() : spares_(std::make_shared<Spares>()) {
    spares_->states.reserve(most_spare_states);
}

std::shared_ptr<replica::State> StatePool::take() {
    std::unique_ptr<replica::State> state;
    if (const std::scoped_lock lock(spares_->mutex); !spares_->states.empty()) {
        state = std::move(spares_->states.back());
        spares_->states.pop_back();
    }
    const auto give_back = [spares = spares_](replica::State* used) {
        std::unique_ptr<replica::State> owned(used);
        if (const std::scoped_lock lock(spares->mutex); spares->states.size() < most_spare_states) {
            spares->states.push_back(std::move(owned));
        }
    };
    return {(state ? std::move(state) : std::make_unique<replica::State>()).release(), give_back};
}

} // namespace skerry::record
