#include "server/host/admin/exchange.hpp"

#include "server/host/number.hpp"

#include <fcntl.h>
#include <fmt/core.h>

#include <array>
#include <cerrno>

namespace skerry::host::admin {
namespace {

constexpr std::string_view exchange_label = "skerry-admin-1";

Failure of_another_release() {
    return cannot_run("the running server is of another release. Use its own skerry-server, or restart it");
}

Progress progress_after_error() {
    return errno == EAGAIN || errno == EINTR ? Progress::unfinished : Progress::broken;
}

} // namespace

std::string encode(const Request& request) {
    std::string bytes = std::string(exchange_label) + '\0' + (request.json ? "json" : "text") + '\0';
    for (const std::string& word : request.words) {
        bytes += word + '\0';
    }
    return bytes;
}

std::string encode(const Reply& reply) {
    return fmt::format("{} {}\n{}", exchange_label,
                       reply ? core::exit_status::fine : reply.error().exit_status,
                       reply ? *reply : reply.error().message);
}

Result<Request, Failure> decode_request(std::string_view bytes) {
    Words words;
    for (std::size_t end = bytes.find('\0'); end != std::string_view::npos; end = bytes.find('\0')) {
        words.emplace_back(bytes.substr(0, end));
        bytes.remove_prefix(end + 1);
    }
    if (words.size() < 2 || words.front() != exchange_label || !bytes.empty()) {
        return of_another_release();
    }
    return Request{{words.begin() + 2, words.end()}, words[1] == "json"};
}

Reply decode_reply(std::string_view bytes) {
    const std::string_view heading = bytes.substr(0, bytes.find('\n'));
    int status = 0;
    if (heading == bytes || !heading.starts_with(std::string(exchange_label) + ' ') ||
        !read_number(heading.substr(exchange_label.size() + 1), status)) {
        return of_another_release();
    }
    std::string text(bytes.substr(heading.size() + 1));
    return status == core::exit_status::fine ? Reply(std::move(text)) : Failure{status, std::move(text)};
}

std::filesystem::path socket_file(const std::filesystem::path& state_dir) {
    return state_dir / "admin.sock";
}

SocketAddress::SocketAddress(const std::filesystem::path& state_dir) {
    std::string path = socket_file(state_dir);
    // An address has room for only 107 bytes, but an open directory has a short name.
    if (path.size() >= sizeof address_.sun_path) {
        directory_ = Descriptor(open(state_dir.c_str(), O_PATH | O_DIRECTORY | O_CLOEXEC));
        error_number_ = directory_ ? 0 : errno;
        path = socket_file(fmt::format("/proc/self/fd/{}", directory_.get()));
    }
    path.copy(address_.sun_path, path.size());
}

int SocketAddress::use(int (*function)(int, const sockaddr*, socklen_t), const Descriptor& socket) const {
    if (error_number_ != 0) {
        return error_number_;
    }
    return function(socket.get(), reinterpret_cast<const sockaddr*>(&address_), sizeof address_) == 0 ? 0
                                                                                                      : errno;
}

Progress receive_all(const Descriptor& socket, std::string& bytes, std::size_t limit) {
    std::array<char, 4096> chunk{};
    while (bytes.size() <= limit) {
        const ssize_t size = recv(socket.get(), chunk.data(), chunk.size(), 0);
        if (size <= 0) {
            return size == 0 ? Progress::finished : progress_after_error();
        }
        bytes.append(chunk.data(), size);
    }
    return Progress::broken;
}

Progress send_all(const Descriptor& socket, std::string& bytes) {
    while (!bytes.empty()) {
        const ssize_t size = send(socket.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
        if (size < 0) {
            return progress_after_error();
        }
        bytes.erase(0, size);
    }
    return Progress::finished;
}

} // namespace skerry::host::admin
