#pragma once

#include "client/link/view.hpp"
#include "shared/capture/recorder.hpp"

#include <span>

namespace skerry::link {

/// The client capture of one player, through any number of connections. If the disk fails, only this stops.
/// It keeps no chat, because the other players are not told of it.
class Recording {
public:
    /// An empty path gives null.
    static Result<std::shared_ptr<Recording>> start(const std::filesystem::path& file,
                                                    const core::OutputRules& rules = {});
    explicit Recording(capture::Writer writer) : recorder_(std::move(writer)) {}

    /// What is heard from now on belongs to a new connection.
    void connect(Time now);
    void hear(Time now, std::span<const net::Message> arrived);
    void finish();

    /// Says once why the capture stopped early, if it has. It may be asked while another thread records.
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
