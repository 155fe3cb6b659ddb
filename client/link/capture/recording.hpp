#pragma once

#include "client/link/view.hpp"
#include "shared/capture/recorder.hpp"

#include <span>

namespace skerry::link {

/// Records what one player is sent, across any number of connections. If the disk fails, the recording stops
/// and the game goes on. Chat is left out, because the other players are not told that they are recorded.
class Recording {
public:
    /// Returns null if the path is empty.
    static Result<std::shared_ptr<Recording>> start(const std::filesystem::path& file,
                                                    const platform::OutputRules& rules = {});
    explicit Recording(capture::Writer writer) : recorder_(std::move(writer)) {}

    /// Marks the messages that follow as those of a new connection.
    void connect(Time now);
    void hear(Time now, std::span<const net::Message> arrived);
    void finish();

    /// Returns, once, the reason why the capture stopped early. It is safe while another thread records.
    std::optional<std::string> take_warning();

private:
    capture::Time since_first(Time now) const;

    capture::Recorder recorder_;
    std::optional<Time> first_heard_;
    bool connection_heard_ = false;
    std::optional<Error> unfinished_;
    bool warned_ = false;
};

} // namespace skerry::link
