#include "client/link/recording.hpp"

#include "shared/replica/messages.hpp"

#include <csignal>
#include <utility>

namespace skerry::link {
namespace {

/// A limit on a file's size, or a pipe that is closed, should fail the write and not end the program.
void survive_failed_writes() {
#ifdef SIGXFSZ
    std::signal(SIGXFSZ, SIG_IGN);
    std::signal(SIGPIPE, SIG_IGN);
#endif
}

} // namespace

Result<std::shared_ptr<Recording>> Recording::start(const std::filesystem::path& file,
                                                    const core::OutputRules& rules) {
    if (file.empty()) {
        return std::shared_ptr<Recording>();
    }
    survive_failed_writes();
    Result<capture::Writer> writer =
        capture::Writer::create(file, capture::new_header(capture::Kind::client), rules);
    if (!writer) {
        return writer.error();
    }
    return std::make_shared<Recording>(std::move(*writer));
}

void Recording::connect(Time now) {
    if (std::exchange(connection_heard_, false)) {
        recorder_.reconnect(since_first(now));
    }
}

void Recording::hear(Time now, std::span<const net::Message> arrived) {
    for (const net::Message& message : arrived) {
        first_heard_ = first_heard_.value_or(now);
        connection_heard_ = true;
        if (!replica::decode_chat(message.bytes)) {
            recorder_.message(since_first(now), message.bytes);
        }
    }
}

void Recording::finish() {
    if (const Result<Done> finished = recorder_.finish(); !finished) {
        unfinished_ = finished.error();
    }
}

std::optional<std::string> Recording::take_warning() {
    const std::optional<Error> failure = unfinished_ ? unfinished_ : recorder_.failure();
    if (!failure || std::exchange(warned_, true)) {
        return std::nullopt;
    }
    return "Recording has stopped: " + failure->message;
}

capture::Time Recording::since_first(Time now) const {
    return std::chrono::round<capture::Time>(now - first_heard_.value_or(now));
}

} // namespace skerry::link
