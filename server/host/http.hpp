#pragma once

#include "shared/net/address.hpp"
#include "shared/net/wire.hpp"

#include <functional>
#include <memory>
#include <stop_token>

// The little HTTP that a server speaks. None of it is for the tick's thread.

namespace skerry::host::http {

struct Page {
    std::string path;
    std::string content_type;
    std::function<std::string()> body; ///< Called on the server's thread.
};

/// Serves one page from a thread of its own, with bounded time and memory for each visitor. It logs nothing.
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
    std::string json; ///< The body, if it has one.
};

/// Asks 127.0.0.1, and gives the body of a successful answer. Blocks until then, the limit, or a stop.
Result<std::string> ask_localhost(std::uint16_t port, const Request& request, net::Milliseconds limit,
                                  const std::stop_token& stop);

} // namespace skerry::host::http
