#pragma once

#include "shared/platform/files.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <mutex>
#include <ostream>
#include <thread>

namespace skerry::platform {

/// Reads one of a child's streams on its own thread, so that a stalled window cannot block the child, and
/// keeps the end of it. The destructor waits for the stream to end.
class OutputTail {
public:
    /// What is read is also copied to `relay`, unless that is null.
    void follow(ReadFunction read, std::ostream* relay) {
        thread_ = std::jthread(&OutputTail::read_to_end, this, std::move(read), relay);
    }

    std::string text() const {
        const std::scoped_lock lock(mutex_);
        return kept_;
    }
    bool ended() const { return ended_; }

private:
    /// This leaves room for a ban's list of every name that a server can remember.
    static constexpr std::size_t kept_bytes = std::size_t{128} * 1024;

    void read_to_end(const ReadFunction& read, std::ostream* relay) {
        std::array<char, 4096> buffer{};
        for (std::ptrdiff_t size = 0; (size = read(buffer)) > 0;) {
            if (relay != nullptr) {
                relay->write(buffer.data(), size).flush();
            }
            const std::scoped_lock lock(mutex_);
            kept_.append(buffer.data(), size);
            kept_.erase(0, kept_.size() - std::min(kept_.size(), kept_bytes));
        }
        ended_ = true;
    }

    mutable std::mutex mutex_;
    std::string kept_;
    std::atomic<bool> ended_ = false;
    std::jthread thread_;
};

} // namespace skerry::platform
