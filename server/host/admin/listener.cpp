#include "server/host/admin/listener.hpp"
#include "server/host/log.hpp"
#include "server/host/storage/file_stamp.hpp"

#include <poll.h>
#include <sys/stat.h>

#include <cerrno>
#include <mutex>
#include <system_error>

namespace skerry::host::admin {
namespace {

constexpr std::size_t max_calls = 64;
constexpr std::chrono::seconds call_limit{10};

bool has_hung_up(const Descriptor& socket) {
    pollfd state{socket.get(), 0, 0};
    return poll(&state, 1, 0) > 0;
}

} // namespace

/// The socket's name in the state directory.
class Listener::SocketFile {
public:
    explicit SocketFile(std::filesystem::path state_dir) : state_dir_(std::move(state_dir)) {}

    Result<Done> make() {
        const std::filesystem::path file = socket_file(state_dir_);
        unlink(file.c_str());
        Descriptor listening(socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0));
        int error_number = SocketAddress(state_dir_).bind(listening);
        // Nobody can connect until it listens, and by then it is its owner's alone.
        if (error_number == 0 &&
            (chmod(file.c_str(), S_IRUSR | S_IWUSR) != 0 || listen(listening.get(), SOMAXCONN) != 0)) {
            error_number = errno;
        }
        if (error_number != 0) {
            return Error{fmt::format("cannot make the admin socket {}: {}", file.string(),
                                     std::generic_category().message(error_number))};
        }
        made_ = FileStamp::of(file);
        const std::scoped_lock lock(socket_mutex_);
        new_socket_ = std::move(listening);
        return Done{};
    }

    void keep() {
        const std::scoped_lock lock(file_mutex_);
        if (!removed_ && !is_ours() && make()) {
            log::warning("{} was removed or replaced while the server ran, and is made again",
                         socket_file(state_dir_).string());
        }
    }

    void remove() {
        const std::scoped_lock lock(file_mutex_);
        removed_ = true;
        if (is_ours()) {
            unlink(socket_file(state_dir_).c_str());
        }
    }

    Descriptor take_new_socket() {
        const std::scoped_lock lock(socket_mutex_);
        return std::move(new_socket_);
    }

private:
    bool is_ours() const { return FileStamp::of(socket_file(state_dir_)).same_file_as(made_); }

    std::filesystem::path state_dir_;
    std::mutex file_mutex_; ///< Guards the next two. It is held while the disk is waited for.
    FileStamp made_;
    bool removed_ = false;
    std::mutex socket_mutex_;
    Descriptor new_socket_;
};

Result<std::unique_ptr<Listener>> Listener::open(const std::filesystem::path& state_dir) {
    auto file = std::make_shared<SocketFile>(state_dir);
    if (const auto made = file->make(); !made) {
        return made.error();
    }
    return std::unique_ptr<Listener>(new Listener(std::move(file)));
}

Listener::~Listener() {
    file_->remove();
}

std::function<void()> Listener::file_keeper() const {
    return [file = file_] { file->keep(); };
}

void Listener::service(net::Time now, const Handler& handle) {
    if (Descriptor made = file_->take_new_socket()) {
        socket_ = std::move(made);
    }
    while (calls_.size() < max_calls) {
        Descriptor accepted(accept4(socket_.get(), nullptr, nullptr, SOCK_NONBLOCK | SOCK_CLOEXEC));
        if (!accepted) {
            break;
        }
        calls_.push_back({std::move(accepted), now + call_limit});
    }
    calls_.remove_if([&](Call& call) { return advance(call, now, handle); });
}

bool Listener::advance(Call& call, net::Time now, const Handler& handle) {
    if (call.later) {
        call.deadline = now + call_limit;
        if (const std::optional<Answer> outcome = call.later()) {
            answer(call, *outcome);
        }
    } else if (!call.unsent) {
        const Progress request = receive_all(call.socket, call.received, max_request);
        // One who gave up on a stalled server has been told that the command failed.
        if (request == Progress::broken || has_hung_up(call.socket)) {
            return true;
        }
        if (request == Progress::finished) {
            call.deadline = now + call_limit;
            take_request(call, handle);
        }
    }
    const Progress reply = call.unsent ? send_all(call.socket, *call.unsent) : Progress::unfinished;
    if (reply == Progress::finished && call.parting) {
        call.socket.release(); // The system closes it, when the port and the state directory are free.
    }
    return reply != Progress::unfinished || now >= call.deadline;
}

void Listener::take_request(Call& call, const Handler& handle) {
    const auto request = decode_request(call.received);
    if (!request) {
        answer(call, request.error());
        return;
    }
    call.json = request->json;
    const Outcome outcome = handle(request->words);
    if (const auto* const later = std::get_if<Later>(&outcome)) {
        call.later = *later;
    } else if (const auto* const parting = std::get_if<Parting>(&outcome)) {
        call.parting = true;
        call.later = parting->later;
    } else {
        answer(call, std::get<Answer>(outcome));
    }
}

void Listener::answer(Call& call, const Answer& outcome) {
    call.later = nullptr;
    call.parting = call.parting && outcome;
    if (outcome) {
        call.unsent = encode(Reply(call.json ? outcome->json : outcome->text));
    } else {
        call.unsent = encode(Reply(outcome.error()));
    }
}

} // namespace skerry::host::admin
