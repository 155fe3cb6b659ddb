#include "shared/threads/thread_crew.hpp"

#include "shared/core/errors.hpp"

#include <boost/asio/post.hpp>
#include <boost/asio/thread_pool.hpp>

#include <array>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <mutex>

namespace skerry::threads {
namespace {

/// The passes of a tick follow each other more quickly than a sleeping thread wakes, so a thread with nothing
/// to do stays awake for this long. It does not yield meanwhile: on a busy machine that would lose it the
/// processor for milliseconds, whereas a thread that has slept is run as soon as it is woken.
constexpr std::chrono::microseconds spin_limit{100};

template <typename Condition>
bool spin_until(const Condition& holds) {
    const auto limit = std::chrono::steady_clock::now() + spin_limit;
    while (!holds()) {
        if (std::chrono::steady_clock::now() >= limit) {
            return false;
        }
    }
    return true;
}

/// Each has cache lines of its own, so that claiming a part does not slow the other threads' reads.
struct alignas(64) Helper {
    std::atomic<bool> called = false;        ///< Its job is posted or running.
    alignas(16) std::array<char, 240> job{}; ///< Asio keeps the posted job here, and frees it before it runs.
};

/// Lends Asio a helper's storage, so that waking a thread allocates nothing.
template <typename T>
struct JobAllocator {
    using value_type = T;

    explicit JobAllocator(Helper* its_helper) : helper(its_helper) {}
    template <typename Other>
    JobAllocator(const JobAllocator<Other>& other) : helper(other.helper) {}

    T* allocate(std::size_t count) {
        SKERRY_ASSERT(count * sizeof(T) <= helper->job.size());
        return reinterpret_cast<T*>(helper->job.data());
    }
    void deallocate(T* /*job*/, std::size_t /*count*/) {}
    bool operator==(const JobAllocator&) const = default;

    Helper* helper;
};

} // namespace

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
            if (!helpers_[hand].called.exchange(true)) {
                boost::asio::post(threads_, Job{this, hand});
            }
        }
        take_parts(0);
        await_helpers();
    }

    const std::size_t hands;

private:
    struct Job {
        using allocator_type = JobAllocator<void>;

        allocator_type get_allocator() const { return allocator_type(&pool->helpers_[hand]); }
        void operator()() const { pool->help(hand); }

        Pool* pool;
        std::size_t hand;
    };

    void help(std::size_t hand) {
        const auto has_work = [this] { return unclaimed_ != 0; };
        // Work that came just as this thread gave up has not called it, so it looks once more.
        do {
            while (spin_until(has_work)) {
                take_parts(hand);
            }
            helpers_[hand].called = false;
        } while (has_work() && !helpers_[hand].called.exchange(true));
    }

    /// The work is read only after a part of it is claimed, and so cannot be replaced meanwhile.
    void take_parts(std::size_t hand) {
        for (std::size_t left = unclaimed_; left != 0;) {
            if (unclaimed_.compare_exchange_weak(left, left - 1)) {
                work_.call(work_.callable, parts_ - left, hand);
                if (--unfinished_ == 0 && caller_sleeps_) {
                    const std::scoped_lock lock(mutex_);
                    finished_.notify_one();
                }
                left = unclaimed_;
            }
        }
    }

    /// A helper that is slow to finish has probably lost its processor. By sleeping, the caller frees its
    /// own.
    void await_helpers() {
        const auto is_done = [this] { return unfinished_ == 0; };
        if (!spin_until(is_done)) {
            std::unique_lock lock(mutex_);
            caller_sleeps_ = true;
            finished_.wait(lock, is_done);
            caller_sleeps_ = false;
        }
    }

    std::array<Helper, most_hands> helpers_;
    Work work_;
    std::size_t parts_ = 0;
    std::atomic<std::size_t> unclaimed_ = 0;
    std::atomic<std::size_t> unfinished_ = 0;
    std::atomic<bool> caller_sleeps_ = false;
    std::mutex mutex_;
    std::condition_variable finished_;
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
    // A lone part must not keep a helper awake, or pass to one whose cache is cold.
    if (parts <= 1 || pool_->hands == 1) {
        Crew::run(parts, work);
    } else {
        pool_->run(parts, work);
    }
}

} // namespace skerry::threads
