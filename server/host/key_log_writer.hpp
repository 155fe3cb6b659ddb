#pragma once

#include "shared/capture/worker.hpp"
#include "shared/net/key_log.hpp"

namespace skerry::host {

/// Writes the key log on a thread of its own, so that no disk holds up a tick.
class KeyLogWriter {
public:
    explicit KeyLogWriter(net::KeyLog log) : log_(std::move(log)) {}
    /// Gives the disk a while to take what is left.
    ~KeyLogWriter() { worker_.wait(); }
    KeyLogWriter(const KeyLogWriter&) = delete;
    KeyLogWriter& operator=(const KeyLogWriter&) = delete;

    void write(const net::SessionKeys& keys) {
        constexpr std::size_t bytes_a_job = 1024;
        // A disk so far behind that the worker has no room loses the line: the game matters more.
        static_cast<void>(worker_.offer(bytes_a_job, [log = log_, keys] { log.write(keys); }));
    }

private:
    net::KeyLog log_;
    capture::Worker worker_{[] {}};
};

} // namespace skerry::host
