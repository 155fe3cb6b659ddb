#include "shared/threads/thread_crew.hpp"

#include "shared/core/errors.hpp"

#include <boost/asio/post.hpp>
#include <boost/asio/thread_pool.hpp>

#include <array>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <mutex>
#include <optional>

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

/// The parts from `begin` up to `end`, which nobody has claimed.
struct alignas(8) Parts {
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
};

/// Each has cache lines of its own, so that claiming a part does not slow the other threads.
struct alignas(64) Hand {
    std::atomic<Parts> unclaimed;
    std::atomic<bool> called = false;        ///< Its job is posted or running.
    alignas(16) std::array<char, 240> job{}; ///< Asio keeps the posted job here, and frees it before it runs.

    /// The owner works from the front and the others from the back, so each keeps to neighbouring parts.
    std::optional<std::size_t> claim(bool as_owner) {
        for (Parts left = unclaimed; left.begin < left.end;) {
            const Parts rest = as_owner ? Parts{left.begin + 1, left.end} : Parts{left.begin, left.end - 1};
            if (unclaimed.compare_exchange_weak(left, rest)) {
                return as_owner ? left.begin : rest.end;
            }
        }
        return std::nullopt;
    }
};

/// Lends Asio a hand's storage, so that waking a thread allocates nothing.
template <typename T>
struct JobAllocator {
    using value_type = T;

    explicit JobAllocator(Hand* its_hand) : hand(its_hand) {}
    template <typename Other>
    JobAllocator(const JobAllocator<Other>& other) : hand(other.hand) {}

    T* allocate(std::size_t count) {
        SKERRY_ASSERT(count * sizeof(T) <= hand->job.size());
        return reinterpret_cast<T*>(hand->job.data());
    }
    void deallocate(T* /*job*/, std::size_t /*count*/) {}
    bool operator==(const JobAllocator&) const = default;

    Hand* hand;
};

} // namespace

class ThreadCrew::Pool {
public:
    explicit Pool(std::size_t count) : hands(count), threads_(count - 1) {}
    Pool(const Pool&) = delete;
    Pool& operator=(const Pool&) = delete;
    ~Pool() { threads_.join(); }

    /// Each hand is dealt the same stretch of every pass, whose data its cache is likely to hold still.
    void run(std::size_t parts, Work work) {
        SKERRY_ASSERT(parts <= UINT32_MAX);
        work_ = work;
        unfinished_ = parts;
        const std::size_t needed = std::min(hands, parts);
        const auto start_of = [&](std::size_t hand) {
            return static_cast<std::uint32_t>(parts * hand / needed);
        };
        for (std::size_t hand = 0; hand < needed; ++hand) {
            hands_[hand].unclaimed = {start_of(hand), start_of(hand + 1)};
        }
        ++round_;
        for (std::size_t hand = 1; hand < needed; ++hand) {
            if (!hands_[hand].called.exchange(true)) {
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

        allocator_type get_allocator() const { return allocator_type(&pool->hands_[hand]); }
        void operator()() const { pool->help(hand); }

        Pool* pool;
        std::size_t hand;
    };

    void help(std::size_t hand) {
        std::uint64_t seen = 0;
        const auto has_work = [&] { return round_ != seen; };
        // Work that came just as this thread gave up has not called it, so it looks once more.
        do {
            while (spin_until(has_work)) {
                seen = round_;
                take_parts(hand);
            }
            hands_[hand].called = false;
        } while (has_work() && !hands_[hand].called.exchange(true));
    }

    /// Does the hand's own parts, and then any that the others have not come to. The work is read only after
    /// a part of it is claimed, and so cannot be replaced meanwhile.
    void take_parts(std::size_t hand) {
        for (std::size_t step = 0; step < hands; ++step) {
            while (const std::optional<std::size_t> part = hands_[(hand + step) % hands].claim(step == 0)) {
                work_.call(work_.callable, *part, hand);
                if (--unfinished_ == 0 && caller_sleeps_) {
                    const std::scoped_lock lock(mutex_);
                    finished_.notify_one();
                }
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

    std::array<Hand, most_hands> hands_;
    Work work_;
    std::atomic<std::uint64_t> round_ = 0; ///< It counts the pieces of work that have been dealt out.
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
