#include "server/host/admin/listener.hpp"

#include <poll.h>
#include <sys/stat.h>

#include <cerrno>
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

Result<std::unique_ptr<Listener>> Listener::open(const std::filesystem::path& state_dir) {
    const std::filesystem::path file = socket_file(state_dir);
    unlink(file.c_str());
    Descriptor listening(socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0));
    int error_number = SocketAddress(state_dir).bind(listening);
    // Nobody can connect until it listens, and by then it is its owner's alone.
    if (error_number == 0 &&
        (chmod(file.c_str(), S_IRUSR | S_IWUSR) != 0 || listen(listening.get(), SOMAXCONN) != 0)) {
        error_number = errno;
    }
    if (error_number != 0) {
        return Error{fmt::format("cannot make the admin socket {}: {}", file.string(),
                                 std::generic_category().message(error_number))};
    }
    return std::unique_ptr<Listener>(new Listener(std::move(listening), file));
}

Listener::~Listener() {
    unlink(file_.c_str());
}

void Listener::service(net::Time now, const Handler& handle) {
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
        answer(call, parting->report);
    } else {
        answer(call, std::get<Answer>(outcome));
    }
}

void Listener::answer(Call& call, const Answer& outcome) {
    call.later = nullptr;
    if (outcome) {
        call.unsent = encode(Reply(call.json ? outcome->json : outcome->text));
    } else {
        call.unsent = encode(Reply(outcome.error()));
    }
}

} // namespace skerry::host::admin
