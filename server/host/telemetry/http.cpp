#include "server/host/telemetry/http.hpp"

#include "shared/platform/system.hpp"

#include <utility> // Before Asio, which needs it and does not include it.

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>

#include <deque>
#include <thread>

// Beast is slow to compile, so this is the only file that includes it.

namespace skerry::host::http {
namespace {

namespace web = boost::beast::http;
using boost::asio::ip::tcp;
using boost::system::error_code;
/// With a single type of handler, each of Beast's operations is compiled only once.
using Handler = std::function<void(const error_code&, std::size_t)>;

constexpr std::size_t max_http_connections = 32;
constexpr std::size_t max_request_bytes = 8192;
constexpr std::chrono::seconds request_timeout{5};
constexpr int http_1_1 = 11;

web::response<web::string_body> response_to(const web::request<web::string_body>& request, const Page& page) {
    web::response<web::string_body> response(web::status::ok, request.version());
    if (request.target().substr(0, request.target().find('?')) != page.path) {
        response.result(web::status::not_found);
        response.body() = "There is only " + page.path + "\n";
    } else if (request.method() != web::verb::get) {
        response.result(web::status::method_not_allowed);
        response.set(web::field::allow, "GET");
    } else {
        response.set(web::field::content_type, page.content_type);
        response.body() = page.body();
    }
    response.keep_alive(false);
    response.prepare_payload();
    return response;
}

/// One request and its response. The object lives as long as any of its operations is pending.
class HttpConnection : public std::enable_shared_from_this<HttpConnection> {
public:
    explicit HttpConnection(tcp::socket socket)
        : socket_(std::move(socket)), timer_(socket_.get_executor(), request_timeout) {
        parser_.body_limit(max_request_bytes);
    }

    void start(const Page& page) {
        timer_.async_wait([self = shared_from_this()](const error_code& /*error*/) { self->end(); });
        web::async_read(
            socket_, buffer_, parser_,
            Handler([self = shared_from_this(), &page](const error_code& error, std::size_t /*size*/) {
                error ? self->end() : self->respond(page);
            }));
    }

    void end() {
        error_code ignored;
        socket_.close(ignored); // NOLINT(bugprone-unused-return-value): it returns `ignored` again
        timer_.cancel();
    }

private:
    void respond(const Page& page) {
        response_ = response_to(parser_.get(), page);
        web::async_write(socket_, response_,
                         Handler([self = shared_from_this()](const error_code& /*error*/,
                                                             std::size_t /*size*/) { self->end(); }));
    }

    tcp::socket socket_;
    boost::asio::steady_timer timer_;
    boost::beast::flat_buffer buffer_{max_request_bytes};
    web::request_parser<web::string_body> parser_;
    web::response<web::string_body> response_;
};

web::request<web::string_body> message_of(const Request& request, std::uint16_t port) {
    web::request<web::string_body> message(web::string_to_verb(request.method), request.path, http_1_1,
                                           request.json);
    message.set(web::field::host, "localhost:" + std::to_string(port));
    message.set(web::field::content_type, "application/json");
    message.keep_alive(false);
    message.prepare_payload();
    return message;
}

} // namespace

struct Server::Impl {
    Page page;
    boost::asio::io_context io{1};
    tcp::acceptor acceptor{io};
    boost::asio::steady_timer pause{io};
    std::deque<std::weak_ptr<HttpConnection>> connections;
    net::Address address;
    std::jthread thread;

    void accept() {
        acceptor.async_accept([this](const error_code& error, tcp::socket socket) {
            if (!error) {
                start_connection(std::move(socket));
            }
            // Whatever made accepting fail, such as a lack of descriptors, would make it fail again at once.
            pause.expires_after(Milliseconds(error ? 100 : 0));
            pause.async_wait([this](const error_code& /*error*/) { accept(); });
        });
    }

    /// The oldest connection is closed to make room, so that idle connections cannot block the page.
    void start_connection(tcp::socket socket) {
        std::erase_if(connections,
                      [](const std::weak_ptr<HttpConnection>& connection) { return connection.expired(); });
        if (connections.size() == max_http_connections) {
            connections.front().lock()->end();
            connections.pop_front();
        }
        const auto connection = std::make_shared<HttpConnection>(std::move(socket));
        connections.push_back(connection);
        connection->start(page);
    }
};

Server::Server(std::unique_ptr<Impl> impl) : impl_(std::move(impl)) {
    impl_->accept();
    impl_->thread = std::jthread([&io = impl_->io](const std::stop_token& stop) {
        const std::stop_callback on_stop(stop, [&io] { io.stop(); });
        io.run();
    });
}

Server::~Server() = default;

Result<std::unique_ptr<Server>> Server::listen(const net::Address& address, Page page) {
    auto impl = std::make_unique<Impl>();
    impl->page = std::move(page);
    try {
        impl->acceptor = tcp::acceptor(impl->io, {boost::asio::ip::address_v4(address.ip.v4()), address.port},
                                       platform::listeners_reuse_addresses);
        impl->address = {address.ip, impl->acceptor.local_endpoint().port()};
    } catch (const boost::system::system_error& error) {
        return Error{"cannot listen on TCP " + address.text() + ": " + error.code().message()};
    }
    return std::unique_ptr<Server>(new Server(std::move(impl)));
}

net::Address Server::address() const {
    return impl_->address;
}

Result<std::string> ask_localhost(std::uint16_t port, const Request& request, Milliseconds limit,
                                  const std::stop_token& stop) {
    const web::request<web::string_body> message = message_of(request, port);
    boost::beast::flat_buffer buffer;
    web::response<web::string_body> response;
    boost::asio::io_context io{1};
    tcp::socket socket(io);

    std::optional<error_code> outcome;
    const Handler finish = [&](const error_code& error, std::size_t /*size*/) { outcome = error; };
    const Handler read = [&](const error_code& error, std::size_t /*size*/) {
        error ? finish(error, 0) : web::async_read(socket, buffer, response, finish);
    };
    socket.async_connect({boost::asio::ip::address_v4::loopback(), port}, [&](const error_code& error) {
        error ? finish(error, 0) : web::async_write(socket, message, read);
    });
    const std::stop_callback on_stop(stop, [&io] { io.stop(); });
    io.run_for(limit);

    if (!outcome || *outcome) {
        return Error{outcome ? outcome->message() : "no answer in time"};
    }
    if (web::to_status_class(response.result_int()) != web::status_class::successful) {
        return Error{"HTTP status " + std::to_string(response.result_int())};
    }
    return response.body();
}

} // namespace skerry::host::http
