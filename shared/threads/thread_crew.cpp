#include "shared/threads/thread_crew.hpp"

#include "shared/core/errors.hpp"

#include <boost/asio/post.hpp>
#include <boost/asio/thread_pool.hpp>

#include <array>
#include <atomic>
#include <chrono>
#include <thread>

namespace skerry::threads {

class ThreadCrew::Pool {
public:
    explicit Pool(std::size_t count) : hands(count), threads_(count - 1) {}
    Pool(const Pool&) = delete;
    Pool& operator=(const Pool&) = delete;
    ~Pool() { threads_.join(); }

    void run(std::size_t parts, Work work) {
        work_ = work;
        parts_ = parts;
        unfinished_ = parts;
        unclaimed_ = parts;
        for (std::size_t hand = 1; hand < std::min(hands, parts); ++hand) {
            if (!called_[hand].exchange(true)) {
                boost::asio::post(threads_, [this, hand] { help(hand); });
            }
        }
        take_parts(0);
        while (unfinished_ != 0) {
            std::this_thread::yield();
        }
    }

    const std::size_t hands;

private:
    /// The passes of a tick follow each other more quickly than a sleeping thread wakes.
    static constexpr std::chrono::microseconds lingers_for{200};

    void help(std::size_t hand) {
        using Clock = std::chrono::steady_clock;
        for (Clock::time_point worked = Clock::now(); Clock::now() - worked < lingers_for;) {
            if (take_parts(hand)) {
                worked = Clock::now();
            } else {
                std::this_thread::yield();
            }
        }
        called_[hand] = false;
    }

    /// The work is read only after a part of it is claimed, and so cannot be replaced meanwhile.
    bool take_parts(std::size_t hand) {
        bool took = false;
        for (std::size_t left = unclaimed_; left != 0;) {
            if (unclaimed_.compare_exchange_weak(left, left - 1)) {
                work_.call(work_.callable, parts_ - left, hand);
                --unfinished_;
                took = true;
                left = unclaimed_;
            }
        }
        return took;
    }

    Work work_;
    std::size_t parts_ = 0;
    std::atomic<std::size_t> unclaimed_ = 0;
    std::atomic<std::size_t> unfinished_ = 0;
    std::array<std::atomic<bool>, most_hands> called_{};
    boost::asio::thread_pool threads_;
};

ThreadCrew::ThreadCrew(std::size_t hands) {
    SKERRY_ASSERT(hands >= 1 && hands <= most_hands);
    pool_ = std::make_unique<Pool>(hands);
}

ThreadCrew::~ThreadCrew() = default;

std::size_t ThreadCrew::hands() const {
    return pool_->hands;
}

void ThreadCrew::run(std::size_t parts, Work work) const {
    pool_->run(parts, work);
}

} // namespace skerry::threads
