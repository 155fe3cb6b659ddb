#include "shared/core/worker.hpp"

#include <condition_variable>
#include <deque>
#include <mutex>

namespace skerry::core {

class Worker::Queue {
public:
    explicit Queue(std::size_t backlog_limit) : backlog_limit_(backlog_limit) {}

    bool push(std::size_t bytes, Job job) {
        const std::scoped_lock lock(mutex_);
        if (bytes > backlog_limit_ - backlog_bytes_) {
            return false;
        }
        backlog_bytes_ += bytes;
        jobs_.emplace_back(bytes, std::move(job));
        changed_.notify_all();
        return true;
    }

    bool wait_until_idle(std::chrono::milliseconds limit) {
        std::unique_lock lock(mutex_);
        return changed_.wait_for(lock, limit, [&] { return jobs_.empty() && !busy_; });
    }

    /// Returns whether the thread is idle, and so is sure to end now.
    bool close() {
        const std::scoped_lock lock(mutex_);
        closed_ = true;
        changed_.notify_all();
        return !busy_;
    }

    void serve(const Job& flush) {
        std::unique_lock lock(mutex_);
        auto flush_at = Clock::now() + flush_interval;
        while (!closed_) {
            if (Clock::now() >= flush_at) {
                run(lock, flush);
                flush_at = Clock::now() + flush_interval;
            } else if (jobs_.empty()) {
                changed_.wait_until(lock, flush_at);
            } else {
                auto [bytes, job] = std::move(jobs_.front());
                jobs_.pop_front();
                run(lock, std::move(job));
                backlog_bytes_ -= bytes;
            }
        }
    }

private:
    using Clock = std::chrono::steady_clock;

    void run(std::unique_lock<std::mutex>& lock, Job job) {
        busy_ = true;
        lock.unlock();
        job();
        job = nullptr;
        lock.lock();
        busy_ = false;
        changed_.notify_all();
    }

    std::mutex mutex_;
    std::condition_variable changed_;
    std::deque<std::pair<std::size_t, Job>> jobs_;
    std::size_t backlog_limit_;
    std::size_t backlog_bytes_ = 0;
    bool busy_ = false;
    bool closed_ = false;
};

Worker::Worker(Job flush, std::size_t backlog_limit)
    : queue_(std::make_shared<Queue>(backlog_limit)),
      thread_([queue = queue_, its_flush = std::move(flush)] { queue->serve(its_flush); }) {}

Worker::~Worker() {
    if (queue_->close()) {
        thread_.join();
    } else {
        thread_.detach();
    }
}

bool Worker::offer(std::size_t bytes, Job job) {
    return queue_->push(bytes, std::move(job));
}

void Worker::post(Job job) {
    queue_->push(0, std::move(job));
}

bool Worker::wait(std::chrono::milliseconds limit) {
    return queue_->wait_until_idle(limit);
}

} // namespace skerry::core
