#pragma once

#include <chrono>
#include <cstddef>
#include <functional>
#include <memory>
#include <string_view>
#include <thread>

namespace skerry::core {

/// Does jobs in order on a thread of its own, so that no disk can hold up a tick or a frame. The thread may
/// outlive the worker, stuck in a write, so a job must own all that it touches.
class Worker {
public:
    using Job = std::function<void()>;

    /// A killed program must lose no more than a second, even if a busy machine is late to run the thread.
    static constexpr std::chrono::milliseconds flush_interval{600};
    static constexpr std::size_t max_backlog_bytes = std::size_t{64} << 20U;
    /// A program that is stopping waits this long for the disk.
    static constexpr std::chrono::seconds patience{5};
    /// This is the message for a job that is refused, or is not done in time.
    static constexpr std::string_view too_slow = "the disk is not keeping up with the capture";

    /// `flush` is run between the jobs, once in every interval.
    explicit Worker(Job flush, std::size_t backlog_limit = max_backlog_bytes);
    ~Worker();
    Worker(const Worker&) = delete;
    Worker& operator=(const Worker&) = delete;

    /// Queues a job that holds `bytes` of memory. Returns false if the backlog has no room for it.
    [[nodiscard]] bool offer(std::size_t bytes, Job job);
    /// Queues a job that holds almost no memory, and so is never refused.
    void post(Job job);
    /// Waits for the queued jobs, and returns whether they were done in time.
    bool wait(std::chrono::milliseconds limit = patience);

private:
    class Queue;

    std::shared_ptr<Queue> queue_;
    std::thread thread_;
};

} // namespace skerry::core
