#include "server/host/admin/socket.hpp"

#include "server/host/telemetry/log.hpp"
#include "shared/platform/files.hpp"
#include "shared/platform/local_socket.hpp"
#include "shared/text/text.hpp"

#include <list>
#include <mutex>

namespace skerry::host::admin {
namespace {

using Progress = platform::LocalConnection::Progress;

constexpr std::string_view protocol_label = "skerry-admin-1";
constexpr std::size_t max_request = 16384;
constexpr std::size_t max_connections = 64;
/// A client has this long to send its request, and as long again to read the reply.
constexpr std::chrono::seconds transfer_limit{10};

Failure of_another_release() {
    return cannot_run("the running server is of another release. Use its own skerry-server, or restart it");
}

std::string encode(const Request& request) {
    std::string bytes = std::string(protocol_label) + '\0' + (request.json ? "json" : "text") + '\0';
    for (const std::string& word : request.words) {
        bytes += word + '\0';
    }
    return bytes;
}

std::string encode(const Reply& reply) {
    return fmt::format("{} {}\n{}", protocol_label,
                       reply ? core::exit_status::fine : reply.error().exit_status,
                       reply ? *reply : reply.error().message);
}

Result<Request, Failure> decode_request(std::string_view bytes) {
    Words words;
    for (std::size_t end = bytes.find('\0'); end != std::string_view::npos; end = bytes.find('\0')) {
        words.emplace_back(bytes.substr(0, end));
        bytes.remove_prefix(end + 1);
    }
    if (words.size() < 2 || words.front() != protocol_label || !bytes.empty()) {
        return of_another_release();
    }
    return Request{{words.begin() + 2, words.end()}, words[1] == "json"};
}

Reply decode_reply(std::string_view bytes) {
    const std::string_view heading = bytes.substr(0, bytes.find('\n'));
    int status = 0;
    if (heading == bytes || !heading.starts_with(std::string(protocol_label) + ' ') ||
        !text::read_number(heading.substr(protocol_label.size() + 1), status)) {
        return of_another_release();
    }
    std::string text(bytes.substr(heading.size() + 1));
    return status == core::exit_status::fine ? Reply(std::move(text)) : Failure{std::move(text), status};
}

/// Owns the socket's file in the state directory. The tick's thread and the storage thread share it.
class SocketFile {
public:
    explicit SocketFile(std::filesystem::path file) : file_(std::move(file)) {}

    Result<Done> make() {
        unlink_file();
        auto listener = platform::LocalListener::open(file_);
        if (!listener) {
            return Error{fmt::format("cannot make the admin socket {}: {}", file_.string(),
                                     listener.error().message())};
        }
        made_ = platform::FileStamp::of(file_);
        const std::scoped_lock lock(listener_mutex_);
        new_listener_ = std::move(*listener);
        return Done{};
    }

    void repair() {
        const std::scoped_lock lock(file_mutex_);
        if (!removed_ && !is_ours() && make()) {
            log::warning("{} was removed or replaced while the server ran, and is made again",
                         file_.string());
        }
    }

    void remove() {
        const std::scoped_lock lock(file_mutex_);
        removed_ = true;
        if (is_ours()) {
            unlink_file();
        }
    }

    /// Returns null unless the socket has been made since the last call.
    std::unique_ptr<platform::LocalListener> take_new_listener() {
        const std::scoped_lock lock(listener_mutex_);
        return std::move(new_listener_);
    }

private:
    bool is_ours() const { return platform::FileStamp::of(file_).same_file_as(made_); }

    void unlink_file() const {
        if (std::error_code ignored; !is_directory(symlink_status(file_, ignored))) {
            std::filesystem::remove(file_, ignored);
        }
    }

    std::filesystem::path file_;
    std::mutex file_mutex_; ///< It guards the next two members, and is held while waiting for the disk.
    platform::FileStamp made_;
    bool removed_ = false;
    std::mutex listener_mutex_; ///< The tick takes only this one, which is never held for long.
    std::unique_ptr<platform::LocalListener> new_listener_;
};

/// One client's request and the reply to it.
class Connection {
public:
    Connection(std::unique_ptr<platform::LocalConnection> socket, core::Time now)
        : socket_(std::move(socket)), deadline_(now + transfer_limit) {}

    /// Does what can be done without waiting, and returns whether the connection is finished.
    bool advance(core::Time now, const Server::Handler& handle) {
        if (pending_.poll) {
            deadline_ = now + transfer_limit;
            if (const std::optional<Answer> ready = pending_.poll()) {
                answer(*ready);
            }
        } else if (reply_.empty()) {
            const Progress received = socket_->receive(received_, max_request);
            // A client that gave up on a stalled server has told its user that the command failed.
            if (received == Progress::failed) {
                return true;
            }
            if (received == Progress::done) {
                deadline_ = now + transfer_limit;
                take_request(handle);
            }
        }
        const Progress sent = reply_.empty() ? Progress::waiting : socket_->send(reply_);
        if (sent == Progress::done && pending_.until_exit) {
            socket_->keep_open_until_exit(); // By then the port and the state directory are free.
        }
        return sent != Progress::waiting || now >= deadline_;
    }

private:
    void take_request(const Server::Handler& handle) {
        const auto request = decode_request(received_);
        json_ = request && request->json;
        const Outcome outcome = request ? handle(request->words) : Answer(request.error());
        if (const auto* const pending = std::get_if<PendingAnswer>(&outcome)) {
            pending_ = *pending;
        } else {
            answer(std::get<Answer>(outcome));
        }
    }

    void answer(const Answer& result) {
        pending_ = {.until_exit = pending_.until_exit && result};
        reply_ = encode(result ? Reply(result->printed(json_)) : Reply(result.error()));
    }

    std::unique_ptr<platform::LocalConnection> socket_;
    core::Time deadline_;
    std::string received_;
    bool json_ = false;
    PendingAnswer pending_;
    std::string reply_; ///< It is empty until there is an answer.
};

class LocalServer final : public Server {
public:
    explicit LocalServer(std::shared_ptr<SocketFile> file) : file_(std::move(file)) {}
    ~LocalServer() override { file_->remove(); }

    void service(core::Time now, const Handler& handle) override {
        if (std::unique_ptr<platform::LocalListener> made = file_->take_new_listener()) {
            listener_ = std::move(made);
        }
        while (connections_.size() < max_connections) {
            std::unique_ptr<platform::LocalConnection> accepted = listener_->accept();
            if (!accepted) {
                break;
            }
            connections_.emplace_back(std::move(accepted), now);
        }
        connections_.remove_if([&](Connection& connection) { return connection.advance(now, handle); });
    }

    std::function<void()> repair_job() const override {
        return [file = file_] { file->repair(); };
    }

private:
    std::shared_ptr<SocketFile> file_;
    std::unique_ptr<platform::LocalListener> listener_;
    std::list<Connection> connections_;
};

} // namespace

std::filesystem::path socket_file(const std::filesystem::path& state_dir) {
    return state_dir / "admin.sock";
}

Result<std::unique_ptr<Server>> Server::open(const std::filesystem::path& state_dir) {
    auto file = std::make_shared<SocketFile>(socket_file(state_dir));
    if (const auto made = file->make(); !made) {
        return made.error();
    }
    return {std::make_unique<LocalServer>(std::move(file))};
}

Reply Client::call(const Request& request) const {
    const std::string bytes = encode(request);
    if (bytes.size() > max_request) {
        return bad_input(fmt::format("the command is longer than the limit of {} bytes", max_request));
    }
    const auto socket = platform::LocalClient::connect(socket_file(state_dir), timeout);
    const std::error_code error = socket ? std::error_code() : socket.error();
    if (error == std::errc::permission_denied || error == std::errc::operation_not_permitted) {
        return Failure{fmt::format("only its owner may open {}. Run this as the user that the server runs as",
                                   socket_file(state_dir).string()),
                       core::exit_status::refused};
    }
    if (error && error != std::errc::timed_out) {
        return Failure{
            fmt::format("no server is running in {} ({}). Start one, or give the --state-dir that it uses",
                        state_dir.string(), error.message()),
            core::exit_status::no_answer};
    }
    const Result<std::string, std::error_code> received = socket ? (*socket)->ask(bytes) : error;
    if (!received && received.error() == std::errc::timed_out) {
        return Failure{fmt::format("the server did not answer within {} s",
                                   std::chrono::duration<double>(timeout).count()),
                       core::exit_status::no_answer};
    }
    if (!received || received->empty()) {
        return Failure{"the server stopped before it answered", core::exit_status::no_answer};
    }
    return decode_reply(*received);
}

bool Client::server_listens() const {
    const auto socket = platform::LocalClient::connect(socket_file(state_dir), timeout);
    return socket || (socket.error() != std::errc::no_such_file_or_directory &&
                      socket.error() != std::errc::connection_refused);
}

} // namespace skerry::host::admin
