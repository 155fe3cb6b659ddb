#pragma once

#include "shared/core/crew.hpp"

#include <memory>

namespace skerry::threads {

/// A crew of the calling thread and a pool. The caller never waits for a thread that has yet to start, so a
/// busy machine makes it little slower than working alone. The threads sleep between ticks, and work of one
/// part never wakes them. Only one thread at a time may use it.
class ThreadCrew final : public core::Crew {
public:
    static constexpr std::size_t most_hands = 64;

    /// `hands` counts the caller.
    explicit ThreadCrew(std::size_t hands);
    ~ThreadCrew() override;

    std::size_t hands() const override;

protected:
    void run(std::size_t parts, Work work) const override;

private:
    class Pool;

    std::unique_ptr<Pool> pool_;
};

} // namespace skerry::threads
