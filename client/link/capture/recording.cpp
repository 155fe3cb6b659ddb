#include "client/link/capture/recording.hpp"

#include "shared/platform/process.hpp"
#include "shared/replica/messages/messages.hpp"

#include <utility>

namespace skerry::link {

Result<std::shared_ptr<Recording>> Recording::start(const std::filesystem::path& file,
                                                    const platform::OutputRules& rules) {
    if (file.empty()) {
        return std::shared_ptr<Recording>();
    }
    platform::survive_file_size_limit();
    platform::survive_closed_pipes();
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
