#include "shared/platform/local_socket.hpp"

#include "shared/platform/files.hpp"

#include <utility> // Before Asio, which needs it and does not include it.

#include <boost/asio/io_context.hpp>
#include <boost/asio/local/stream_protocol.hpp>
#include <boost/asio/read.hpp>
#include <boost/asio/write.hpp>
#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>

#include <thread>

// The sender ends a request or a reply by shutting down or closing its side.

namespace skerry::platform {
namespace {

namespace asio = boost::asio;
using Local = asio::local::stream_protocol;
/// It is never run, because every operation is a non-blocking call. Connections may outlive their listener.
using SharedContext = std::shared_ptr<asio::io_context>;

/// Calls `use` with a name for `file` that fits in a local socket's address, however long the path is.
std::error_code with_short_name(const std::filesystem::path& file,
                                const std::function<std::error_code(const std::string&)>& use) {
    if (file.native().size() < sizeof(sockaddr_un::sun_path)) {
        return use(file);
    }
    // An address has room for only 107 bytes, but an open directory has a short name.
    const Descriptor folder(open(file.parent_path().c_str(), O_PATH | O_DIRECTORY | O_CLOEXEC));
    return folder ? use(fmt::format("/proc/self/fd/{}/{}", folder.get(), file.filename().string()))
                  : std::error_code(errno, std::generic_category());
}

class UnixConnection final : public LocalConnection {
public:
    UnixConnection(SharedContext io, Local::socket socket) : io_(std::move(io)), socket_(std::move(socket)) {
        socket_.non_blocking(true);
    }

    Progress receive(std::string& request, std::size_t limit) override {
        // A read that ends with no error has filled the buffer, so the request is too long.
        boost::system::error_code error;
        asio::read(socket_, asio::dynamic_buffer(request, limit + 1), error);
        return has_hung_up() ? Progress::failed : progress_after(error, error == asio::error::eof);
    }

    Progress send(std::string_view reply) override {
        boost::system::error_code error;
        sent_ += asio::write(socket_, asio::buffer(reply.data(), reply.size()) + sent_, error);
        return progress_after(error, !error);
    }

    void keep_open_until_exit() override {
        boost::system::error_code ignored;
        socket_.release(ignored);
    }

private:
    static Progress progress_after(const boost::system::error_code& error, bool complete) {
        if (complete) {
            return Progress::done;
        }
        return error == asio::error::would_block ? Progress::waiting : Progress::failed;
    }

    /// Whether the other end has closed the connection, and not merely finished sending.
    bool has_hung_up() {
        pollfd state{socket_.native_handle(), 0, 0};
        return poll(&state, 1, 0) > 0;
    }

    SharedContext io_;
    Local::socket socket_;
    std::size_t sent_ = 0;
};

class UnixListener final : public LocalListener {
public:
    std::error_code listen(const std::filesystem::path& file, const std::string& name) {
        try {
            acceptor_.open();
            acceptor_.non_blocking(true);
            acceptor_.bind(name);
            // Nobody can connect until the socket listens, and by then only its owner may.
            const std::error_code error = make_private(file);
            if (!error) {
                acceptor_.listen();
            }
            return error;
        } catch (const boost::system::system_error& error) {
            return error.code();
        }
    }

    std::unique_ptr<LocalConnection> accept() override {
        boost::system::error_code error;
        Local::socket accepted = acceptor_.accept(error);
        return error ? nullptr : std::make_unique<UnixConnection>(io_, std::move(accepted));
    }

private:
    SharedContext io_ = std::make_shared<asio::io_context>();
    Local::acceptor acceptor_{*io_};
};

class UnixClient final : public LocalClient {
public:
    explicit UnixClient(Milliseconds patience) : patience_(patience) {}

    std::error_code connect_to(const std::string& name) {
        stream_.expires_after(patience_);
        // Asio does not wait for room in a stalled server's queue, so this tries until the stream expires.
        while (stream_.rdbuf()->connect(Local::endpoint(name)) == nullptr &&
               stream_.error() == asio::error::no_buffer_space) {
            std::this_thread::sleep_for(Milliseconds(10));
        }
        return stream_.error();
    }

    Result<std::string, std::error_code> ask(std::string_view request) override {
        stream_.expires_after(patience_);
        stream_ << request << std::flush;
        boost::system::error_code ignored;
        // NOLINTNEXTLINE(bugprone-unused-return-value)
        stream_.socket().shutdown(Local::socket::shutdown_send, ignored);
        std::string reply;
        for (std::array<char, 4096> chunk{}; stream_; reply.append(chunk.data(), stream_.gcount())) {
            stream_.expires_after(patience_);
            stream_.read(chunk.data(), chunk.size());
        }
        if (stream_.error() != asio::error::eof) {
            return std::error_code(stream_.error());
        }
        return reply;
    }

private:
    Milliseconds patience_;
    Local::iostream stream_;
};

} // namespace

Result<std::unique_ptr<LocalListener>, std::error_code>
LocalListener::open(const std::filesystem::path& file) {
    auto listener = std::make_unique<UnixListener>();
    if (const std::error_code error =
            with_short_name(file, [&](const std::string& name) { return listener->listen(file, name); })) {
        return error;
    }
    return {std::move(listener)};
}

Result<std::unique_ptr<LocalClient>, std::error_code> LocalClient::connect(const std::filesystem::path& file,
                                                                           Milliseconds patience) {
    auto client = std::make_unique<UnixClient>(patience);
    if (const std::error_code error =
            with_short_name(file, [&](const std::string& name) { return client->connect_to(name); })) {
        return error;
    }
    return {std::move(client)};
}

} // namespace skerry::platform
