#pragma once

#include "server/host/http.hpp"
#include "server/host/readings.hpp"

#include <mutex>

namespace skerry::host {

/// In Prometheus's text format.
std::string exposition_of(const Readings& readings);

/// Serves the latest readings as /metrics. The tick only ever waits for them to be copied.
class Metrics {
public:
    static Result<std::unique_ptr<Metrics>> listen(const net::Address& address);

    void post(const Readings& readings);
    std::string url() const;

private:
    Readings latest();

    std::mutex mutex_;
    Readings readings_;                    ///< Guarded by the mutex.
    std::unique_ptr<http::Server> server_; ///< Last, so that it stops first.
};

} // namespace skerry::host
