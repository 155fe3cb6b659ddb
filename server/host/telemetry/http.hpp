#pragma once

#include "shared/net/address.hpp"
#include "shared/net/protocol.hpp"

#include <functional>
#include <memory>
#include <stop_token>

// The server needs a little HTTP, for metrics and for Agones. None of it is for the tick's thread.

namespace skerry::host::http {

struct Page {
    std::string path;
    std::string content_type;
    std::function<std::string()> body; ///< It is called on the HTTP server's thread.
};

/// Serves one page from a thread of its own, with bounded time and memory for each client. It logs nothing.
class Server {
public:
    static Result<std::unique_ptr<Server>> listen(const net::Address& address, Page page);
    ~Server();
    Server(const Server&) = delete;
    Server& operator=(const Server&) = delete;

    net::Address address() const;

private:
    struct Impl;
    explicit Server(std::unique_ptr<Impl> impl);

    std::unique_ptr<Impl> impl_;
};

struct Request {
    std::string method;
    std::string path;
    std::string json; ///< The request's body, if it has one.
};

/// Sends a request to 127.0.0.1 and returns the body of a successful response. It blocks until then, or until
/// the limit has passed or a stop is requested.
Result<std::string> ask_localhost(std::uint16_t port, const Request& request, Milliseconds limit,
                                  const std::stop_token& stop);

} // namespace skerry::host::http
