#pragma once

#include <chrono>
#include <future>
#include <thread>
#include <utility>

namespace skerry::core {

/// Does a job that cannot be cancelled, such as looking up a name, on a new thread. Unlike one from
/// std::async, this future does not wait when it is destroyed.
template <typename Job>
auto do_aside(Job job) {
    std::packaged_task<decltype(job())()> task(std::move(job));
    auto result = task.get_future();
    std::thread(std::move(task)).detach();
    return result;
}

template <typename T>
bool has_arrived(const std::future<T>& future) {
    return future.valid() && future.wait_for(std::chrono::seconds{}) == std::future_status::ready;
}

} // namespace skerry::core
