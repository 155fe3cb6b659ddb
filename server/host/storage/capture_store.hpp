#pragma once

#include "server/record/frame.hpp"

#include <atomic>
#include <functional>

namespace skerry::host {

/// Manages the folder of automatic captures, and the capture being written. Every function but `complain`
/// waits for the disk, and so must not be called on the tick's thread.
class CaptureStore {
public:
    using Warn = std::function<void(const std::string&)>;

    CaptureStore(std::filesystem::path dir, std::uint64_t limit_bytes, Warn warn);

    /// Begins a capture, from a frame that has an opening.
    void open(record::Frame first);
    /// These do nothing once the capture has ended or failed.
    void write(record::Frame frame);
    void flush();
    /// Ends the capture with the step on which the land departs.
    void close_with(const record::Step& last);
    void close();

    /// Warns of a failure. After a warning it stays silent until a whole docking has been recorded.
    void complain(const std::string& cause);

private:
    /// Prunes old captures, and ends the current one if it has failed or has no more room.
    void check_after_write();
    /// `written` is the size of the capture being written.
    Result<Done> make_room(std::uint64_t written) const;
    void prune(std::uint64_t written) const;

    std::filesystem::path dir_;
    std::uint64_t limit_bytes_;
    Warn warn_;
    std::optional<std::uint64_t> session_; ///< It is set when the first capture is opened.

    std::filesystem::path file_;
    std::optional<record::FrameWriter> writer_;
    std::uint64_t checked_at_ = 0; ///< The capture's size at the last check.
    std::atomic<bool> warned_ = false;
};

} // namespace skerry::host
