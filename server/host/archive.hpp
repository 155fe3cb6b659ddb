#pragma once

#include "server/record/frame.hpp"

#include <atomic>
#include <functional>

namespace skerry::host {

/// The folder of automatic captures, and the one being written. It waits for the disk, so all but `complain`
/// is for a thread other than the tick's.
class Archive {
public:
    using Warn = std::function<void(const std::string&)>;

    Archive(std::filesystem::path dir, std::uint64_t limit_bytes, Warn warn);

    /// Begins a capture, from a frame that has an opening.
    void open(record::Frame first);
    /// These do nothing once the capture has ended or failed.
    void write(record::Frame frame);
    void flush();
    /// Ends the capture with the step on which the land departs.
    void close_with(const record::Step& last);
    void close();

    /// Warns, unless it has done so and no docking has been recorded whole since.
    void complain(const std::string& cause);

private:
    /// After each write: prunes, and ends the capture if it has failed or has no more room.
    void tend();
    /// `written` is the size of the capture being written.
    Result<Done> make_room(std::uint64_t written) const;
    void prune(std::uint64_t written) const;

    std::filesystem::path dir_;
    std::uint64_t limit_bytes_;
    Warn warn_;
    std::optional<std::uint64_t> session_; ///< From the first capture on.

    std::filesystem::path file_;
    std::optional<record::FrameWriter> writer_;
    std::uint64_t tended_at_ = 0; ///< The capture's size at the last look.
    std::atomic<bool> warned_ = false;
};

} // namespace skerry::host
